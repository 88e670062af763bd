package driver

import (
	"sync"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
)

// migrations keeps the schema files of each repository, so that a driver which
// analyses many packages in one process looks for them once.
type migrations struct {
	byRoot sync.Map // of func() (*schema.Files, error)
}

func (m *migrations) of(c *config.Config, dir string) (*schema.Files, error) {
	find, _ := m.byRoot.LoadOrStore(schema.Root(dir), sync.OnceValues(func() (*schema.Files, error) {
		return config.SchemaFiles(c, dir)
	}))
	return find.(func() (*schema.Files, error))()
}
