// Package schema declares the tables of the cases that use ent. The code beside it is made by
//
//	ent generate --feature sql/upsert,sql/lock ./schema
package schema

import (
	"time"

	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// A Crossing is what is paid for.
type Crossing struct{ ent.Schema }

func (Crossing) Fields() []ent.Field {
	return []ent.Field{
		field.String("id"),
		field.Enum("status").Values("due", "charging", "paid").Default("due"),
		field.Int("tries"),
		field.Time("held_until").Optional(),
		field.Time("create_time").Default(time.Now),
		field.Time("update_time").Default(time.Now).UpdateDefault(time.Now),
	}
}

// A Toll is unique by its reference, and by its crossing and period. Its note is not.
type Toll struct{ ent.Schema }

func (Toll) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}).Default(uuid.New),
		field.String("reference").Optional().Unique(),
		field.String("period").Optional(),
		field.String("note").Optional(),
	}
}

func (Toll) Edges() []ent.Edge { return []ent.Edge{edge.To("crossing", Crossing.Type).Unique()} }

func (Toll) Indexes() []ent.Index {
	return []ent.Index{index.Fields("period").Edges("crossing").Unique()}
}
