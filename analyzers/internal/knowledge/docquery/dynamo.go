package docquery

import (
	"regexp"
	"slices"
	"strings"
)

// The fields of DynamoDB's PutItemInput and UpdateItemInput that Dynamo reads.
const (
	tableField     = "TableName"
	keyField       = "Key"
	itemField      = "Item"
	updateField    = "UpdateExpression"
	conditionField = "ConditionExpression"
	namesField     = "ExpressionAttributeNames"
	valuesField    = "ExpressionAttributeValues"
)

// DynamoFields returns the fields of a write's input that Dynamo reads.
func DynamoFields() []string {
	return []string{tableField, keyField, itemField, updateField, conditionField, namesField, valuesField}
}

var (
	dynamoToken  = regexp.MustCompile(`[#:]?[\w.#]+|<>|<=|>=|\S`)
	dynamoClause = regexp.MustCompile(`(?i)(^|\s)(SET|REMOVE|ADD|DELETE)\s`)
)

// Dynamo returns the SQL for the input of a PutItem or UpdateItem. It fails if the
// code does not show enough of it.
func Dynamo(input Value) (Query, bool) {
	d := &dynamo{input: input}
	condition := d.text(conditionField)
	var sets []string
	if item, ok := input.Get(itemField); ok {
		for _, e := range d.fields(item) {
			if slices.Contains(d.absent(condition), identifier(e.Name)) { // by custom, the item's key
				d.key = append(d.key, attribute(e.Value).Source)
			}
			d.unreadable = d.unreadable || e.Name == ""
			sets = append(sets, identifier(e.Name)+" = "+sqlValue(attribute(e.Value)))
		}
	} else {
		// An update of an item that is not there makes it, with its key.
		key, _ := input.Get(keyField)
		for _, e := range d.fields(key) {
			d.key = append(d.key, attribute(e.Value).Source)
			if slices.Contains(d.absent(condition), identifier(e.Name)) {
				sets = append(sets, identifier(e.Name)+" = "+sqlValue(attribute(e.Value)))
			}
		}
		sets = append(sets, d.updates(d.text(updateField))...)
	}
	where := d.expression(condition)
	table, _ := input.Get(tableField)
	return d.query("UPDATE %s SET %s WHERE %s", identifier(table.Text), strings.Join(sets, ", "), where)
}

type dynamo struct {
	writer
	input Value
}

func (d *dynamo) text(field string) string {
	v, _ := d.input.Get(field)
	d.unreadable = d.unreadable || v.Kind != String
	return v.Text
}

// attribute unwraps a value from the struct that gives it its type.
func attribute(v Value) Value {
	if v.Kind == Document && len(v.Entries) == 1 {
		return v.Entries[0].Value
	}
	return v
}

// updates returns the assignments of an update expression:
//
//	SET state = :charging, tries = tries + :one REMOVE owner ADD version :one
func (d *dynamo) updates(text string) []string {
	var sets []string
	clauses := dynamoClause.FindAllStringSubmatchIndex(text, -1)
	for i, at := range clauses {
		verb, body := strings.ToUpper(text[at[4]:at[5]]), text[at[1]:]
		if i+1 < len(clauses) {
			body = text[at[1]:clauses[i+1][0]]
		}
		if verb == "SET" {
			sets = append(sets, d.expression(body))
			continue
		}
		for action := range strings.SplitSeq(body, ",") {
			name, amount, _ := strings.Cut(strings.TrimSpace(action), " ")
			if column := d.name(name); verb == "ADD" {
				sets = append(sets, column+" = "+column+" + "+d.expression(amount))
			} else {
				sets = append(sets, column+" = NULL")
			}
		}
	}
	d.unreadable = d.unreadable || len(sets) == 0
	return sets
}

// absent returns the attributes that a condition tests with attribute_not_exists.
func (d *dynamo) absent(condition string) []string {
	var names []string
	tokens := dynamoToken.FindAllString(condition, -1)
	for i, token := range tokens {
		if token == "attribute_not_exists" && i+2 < len(tokens) {
			names = append(names, d.name(tokens[i+2]))
		}
	}
	return names
}

// expression respells a condition or a list of assignments, whose syntax is nearly SQL's.
func (d *dynamo) expression(text string) string {
	var out []string
	tokens := dynamoToken.FindAllString(text, -1)
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		isCall := i+1 < len(tokens) && tokens[i+1] == "("
		switch {
		case token == "attribute_not_exists" && i+3 < len(tokens):
			token = d.name(tokens[i+2]) + " IS NULL"
			i += len("(x)")
		case token == "attribute_exists" && i+3 < len(tokens):
			token = d.name(tokens[i+2]) + " IS NOT NULL"
			i += len("(x)")
		case token[0] == ':':
			values, _ := d.input.Get(valuesField)
			v, _ := values.Get(token)
			token = sqlValue(attribute(v))
		case isAttribute(token) && !isCall:
			token = d.name(token)
		}
		out = append(out, token)
	}
	return strings.Join(out, " ")
}

func isAttribute(token string) bool {
	return !strings.ContainsAny(token, "<>=(),+-[]") &&
		!slices.Contains([]string{"AND", "OR", "NOT", "IN", "BETWEEN"}, strings.ToUpper(token))
}

// name resolves an attribute's name. An alias that the code does not define stands for itself.
func (d *dynamo) name(token string) string {
	names, _ := d.input.Get(namesField)
	if v, _ := names.Get(token); v.Kind == String {
		token = v.Text
	}
	return identifier(token)
}
