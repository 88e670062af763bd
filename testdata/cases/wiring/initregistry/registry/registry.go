package registry

import (
	"log"
	"time"
)

var jobs = map[string]func(string) error{}

func Add(name string, job func(string) error) { jobs[name] = job }

func RunDaily(customers []string) {
	for {
		for _, job := range jobs {
			for _, c := range customers {
				if err := job(c); err != nil {
					log.Print(err)
				}
			}
		}
		time.Sleep(24 * time.Hour)
	}
}
