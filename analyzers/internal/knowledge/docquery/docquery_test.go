package docquery_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/docquery"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// doc makes a document from names and values. A number is the Source of a variable.
func doc(pairs ...any) docquery.Value {
	d := docquery.Value{Kind: docquery.Document}
	for pair := range slices.Chunk(pairs, 2) {
		e := docquery.Entry{Name: pair[0].(string)}
		switch v := pair[1].(type) {
		case docquery.Value:
			e.Value = v
		case string:
			e.Value = docquery.Value{Kind: docquery.String, Text: v}
		case bool:
			e.Value = docquery.Value{Kind: docquery.Scalar, Text: map[bool]string{true: "true", false: "false"}[v]}
		case int:
			e.Source = v
		case nil:
			e.Kind = docquery.Null
		}
		d.Entries = append(d.Entries, e)
	}
	return d
}

const unreadable = sqltext.Other

func check(t *testing.T, name string, q docquery.Query, ok bool, want sqltext.Kind) {
	t.Helper()
	if got := sqltext.Classify(q.SQL).Kind; got != want || ok != (want != unreadable) {
		t.Errorf("%s: %q is of kind %d, want %d", name, q.SQL, got, want)
	}
}

func TestMongo(t *testing.T) {
	charging := doc("$set", doc("status", "charging"))
	for name, tc := range map[string]struct {
		filter, change docquery.Value
		want           sqltext.Kind
	}{
		"moves on":           {doc("_id", 1, "status", "due"), charging, sqltext.UpdateOnce},
		"tests no state":     {doc("_id", 1), charging, sqltext.Update},
		"tests another":      {doc("_id", 1, "deleted", false), charging, sqltext.Update},
		"not yet":            {doc("status", doc("$ne", "charging")), charging, sqltext.UpdateOnce},
		"still true":         {doc("status", doc("$ne", "void")), charging, sqltext.Update},
		"one of":             {doc("status", doc("$in", doc("", "due", "", "late"))), charging, sqltext.UpdateOnce},
		"one of, itself too": {doc("status", doc("$in", doc("", "due", "", "charging"))), charging, sqltext.Update},
		"unset so far":       {doc("pay.at", doc("$exists", false)), doc("$currentDate", doc("pay.at", true)), sqltext.UpdateOnce},
		"null so far":        {doc("order", nil), doc("$set", doc("order", 1)), sqltext.UpdateOnce},
		"either":             {doc("$or", doc("", doc("status", "due"), "", doc("status", nil))), charging, sqltext.UpdateOnce},
		"not in the list":    {doc("events", doc("$ne", 1)), doc("$addToSet", doc("events", 1)), sqltext.UpdateOnce},
		"a quote":            {doc("status", "it's due"), charging, sqltext.UpdateOnce},
		"hidden filter":      {docquery.Value{}, charging, unreadable},
		"hidden change":      {doc("_id", 1, "status", "due"), doc("$set", 2), unreadable},
		"hidden, by ID":      {doc("_id", 1), doc("$set", 2), sqltext.Update},
		"unknown operator":   {doc("$expr", doc()), charging, unreadable},
	} {
		q, ok := docquery.MongoWrite{Filter: tc.filter, Change: tc.change}.Query()
		check(t, name, q, ok, tc.want)
	}

	q, ok := docquery.MongoWrite{Filter: doc("_id", 1), Change: charging, Upserts: true}.Query()
	check(t, "upsert", q, ok, sqltext.InsertOnce)
	q, ok = docquery.MongoWrite{Filter: doc("status", "due"), Change: doc("status", "paid"), Replaces: true}.Query()
	check(t, "replacement", q, ok, sqltext.UpdateOnce)
}

func TestDynamo(t *testing.T) {
	values := doc(":due", doc("Value", "due"), ":charging", doc("Value", "charging"), ":now", doc("Value", 7))
	for name, tc := range map[string]struct {
		update, condition string
		want              sqltext.Kind
	}{
		"moves on":        {"SET state = :charging", "state = :due", sqltext.UpdateOnce},
		"through aliases": {"set #s = :charging", "attribute_exists(pk) and #s=:due", sqltext.UpdateOnce},
		"alias and name":  {"SET #s = :charging", "state <> :charging", sqltext.UpdateOnce},
		"still true":      {"SET state = :charging", "state IN (:due, :charging)", sqltext.Update},
		"tests another":   {"SET state = :charging", "attribute_not_exists(deleted_at)", sqltext.Update},
		"only exists":     {"SET state = :charging", "attribute_exists(pk)", sqltext.Update},
		"new item":        {"SET state = :charging", "attribute_not_exists(pk)", sqltext.UpdateOnce},
		"new attribute":   {"ADD tries :one SET paid_at = :now", "attribute_not_exists(paid_at)", sqltext.UpdateOnce},
		"removes":         {"SET a = :now REMOVE b, pending", "attribute_exists(pending)", sqltext.UpdateOnce},
		"cut short":       {"", "attribute_not_exists(", unreadable},
	} {
		q, ok := docquery.Dynamo(doc(
			"Key", doc("pk", doc("Value", 1)), "UpdateExpression", tc.update, "ConditionExpression", tc.condition,
			"ExpressionAttributeNames", doc("#s", "state"), "ExpressionAttributeValues", values))
		check(t, name, q, ok, tc.want)
	}

	put := func(item any, condition any) (docquery.Query, bool) {
		return docquery.Dynamo(doc("Item", item, "ConditionExpression", condition))
	}
	q, ok := put(doc("pk", 1), "attribute_not_exists(pk)")
	check(t, "put once", q, ok, sqltext.UpdateOnce)
	q, ok = put(doc("pk", 1), "attribute_not_exists(deleted_at)")
	check(t, "put again", q, ok, sqltext.Update)
	q, ok = put(1, "attribute_not_exists(pk)")
	check(t, "marshalled item", q, ok, unreadable)
	q, ok = put(doc("pk", 1), 2)
	check(t, "built condition", q, ok, unreadable)
}

func TestMongoUpsertOnAStateCollides(t *testing.T) {
	until := docquery.Value{Kind: docquery.Clock, Offset: time.Minute}
	q, _ := docquery.MongoWrite{
		Filter:  doc("_id", 1, "until", doc("$lt", docquery.Value{Kind: docquery.Clock})),
		Change:  doc("$set", doc("until", until)),
		Upserts: true,
	}.Query()
	const want = `UPDATE _x_ SET "until" = now() + interval '60 seconds' ` +
		`WHERE "_id" = ? AND "until" < now() + interval '0 seconds'`
	if q.SQL != want || !q.Collides || !slices.Equal(q.Key, []int{1}) {
		t.Errorf("got %+v", q)
	}
}
