package persist

import "errors"

func Until[T any](limit int, f func(try int) (T, error)) (T, error) {
	var errs []error
	for try := 1; try <= limit; try++ {
		v, err := f(try)
		if err == nil {
			return v, nil
		}
		errs = append(errs, err)
	}
	var zero T
	return zero, errors.Join(errs...)
}
