package driver

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

func TestOnlyALayerThatCanAddNothingIsPassive(t *testing.T) {
	const below = `
-- billing/billing.go --
var Key string
var Hook func(string) error
func Pay(id string) error { return nil }
func Run(f func() error)  {}
`
	const forward = "func Pay(id string) error { return billing.Pay(id) }\n"
	for text, want := range map[string]bool{
		forward: true,
		forward + `func Join(a []string) (s string) { for _, x := range a { s += strings.ToLower(x) }; return s }`: true,
		forward + `func Try(id string) error { if id == "" { return errors.New("") }; return Pay("a" + id) }`:      true,

		forward + `func Retry(id string) { for Pay(id) != nil {} }`:                       false,
		forward + `func Twice(id string) { if Pay(id) != nil { Pay(id) } }`:               false,
		forward + `func Again(id string) { if Pay(id) != nil { Again(id) } }`:             false,
		forward + `func A(id string) { B(id) }; func B(id string) { A(id); Pay(id) }`:     false,
		forward + `func Fixed() { Pay("one") }`:                                           false,
		forward + `func Fresh() { Pay(rand.Text()) }`:                                     false,
		forward + `func Hand(id string) { billing.Run(func() error { return Pay(id) }) }`: false,
		forward + `func Wire() { billing.Hook = Pay }`:                                    false,
		forward + `func Set(id string) { billing.Key = id }`:                              false,
		forward + `func InTx(tx *sql.Tx, id string) { Pay(id) }`:                          false,
		forward + `func Serve(r *http.Request, id string) { Pay(id) }`:                    false,
		forward + `func OnEvent(e stripe.Event, id string) { Pay(id) }`:                   false,
		forward + `func Sweep(db *sql.DB, query string) { db.Exec(query) }`:               false,
		forward + `func Next(c chan int, id string) { <-c; Pay(id) }`:                     false,
		forward + `func Schema() string { return "CREATE TABLE claims (id text)" }`:       false,
		forward + "//chargeonce:retry\nfunc Declared(id string) { Pay(id) }":              false,

		forward + "type P interface{ Do(string) }; type T struct{}; var V P = T{}\n" +
			`func (T) Do(id string) { Pay(id) }`: false,
	} {
		if got := isPassive(new(config.Config), sourcetest.Digests(t, text+below)[0]); got != want {
			t.Errorf("got %v for\n%s", got, text)
		}
	}
	declared := &config.Config{Functions: map[string][]string{"retry": {sourcetest.Module + ":Pay"}}}
	if isPassive(declared, sourcetest.Digests(t, forward+below)[0]) {
		t.Error("a declared function is passive")
	}
}
