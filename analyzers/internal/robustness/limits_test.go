package robustness

import "strings"

// More verdicts on a consumer, or on a request.
const (
	keyless      verdict = "consumerclaim error, missingkey error"
	claimedBare  verdict = "missingkey warning"
	keylessRoute verdict = "missingkey error"
)

const (
	payBare = "return payKeyless(order)"

	keylessFunc = `
func payKeyless(order string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &order})
	return err
}
`
)

// keylessHandler is handler for a body that pays with no key.
func keylessHandler(body ...string) string { return keylessFunc + webhookHandler(body...) }

// keyProbes put an ingredient where a search for the key comes last.
func keyProbes(stable, random fate) []probe {
	return []probe{{`"pay-" + order`, onlyKeyHolds, stable}, {"order + rand.Text()", nothingHolds, random}}
}

// conflictProbes end an insert as a claim, and as an upsert that always succeeds.
func conflictProbes(claim, upsert fate) []probe {
	return []probe{{"DO NOTHING", claimedBare, claim}, {"DO UPDATE SET seen = now()", keyless, upsert}}
}

// claimOn returns the function claim, whose body first makes its query.
func claimOn(setUp string) string {
	return "func claim(db *sql.DB, order string) (bool, error) {\n" + setUp + `
	result, err := db.Exec(query, order)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows == 1, err
}
`
}

func probedClaim() string {
	return claimFunc("claim", strings.Replace(insertClaim, "DO NOTHING", "PROBE", 1))
}

func valueLimits() []limit {
	return []limit{
		{"value.MaxTasks", 10, 90, handler(`
			n := &node{key: PROBE}
			for _, b := range payload {
				switch b {
				«case THIS: n = n.fTHIS
				»}
			}
			return pay(db, order, n.key)`) + "type node struct { key string; «fTHIS *node;» }",
			keyProbes(doubted, doubted)},

		{"value.MaxDataTurns", 2, 6, handler(`
			n := «&node{key: order, next: »&node{key: PROBE}«}»
			return pay(db, order, n«.next».key)`) + "type node struct { key string; next *node }",
			keyProbes(kept, doubted)},

		{"value.MaxPaths", 100, 4200, handler(`
			return pay(db, order, join(wide{row{last: PROBE}}))`) + `
			type row struct { «fTHIS, »last string }
			type wide struct{ row row }
			func same(w wide) wide { return w }
			func join(w wide) string { return fmt.Sprint(«same(w).row.fTHIS, » same(w).row.last) }`,
			keyProbes(doubted, doubted)},

		{"value.MaxOrigins", 1000, 4200, handler("return pay(db, order, pick(order))") + `
			func pick(order string) string {
				var key string
				switch len(order) {
				«case THIS: key = order + "THIS"
				»default: key = PROBE
				}
				return key
			}`, append(keyProbes(doubted, kept), probe{`""`, keyless, doubted})},

		{"value.MaxShared", 1000, 20100, handler("return pay(db, order, order+v0)") + `
			«var vTHIS string
			func SetTHIS() { vTHIS = vNEXT }
			»
			var vSIZE string
			func SetLast(order string) { vSIZE = PROBE }`, keyProbes(doubted, doubted)},

		{"value.MaxEffort", 40, 600, handler(`key := PROBE
			«key = wide(key, "THIS")
			»
			return pay(db, order, key)`) + `
			func wide(key, name string) string { return fmt.Sprint(key, «os.Getenv(name + "THIS"), ») }`,
			keyProbes(doubted, doubted)},

		{"fixpoint.MaxRounds", 3, 12, handler("return pay(db, order, turn(len(payload), «order, » PROBE))") + `
			func turn(n int, «aTHIS, » aSIZE string) string {
				if n == 0 {
					return a0
				}
				return turn(n-1, «aNEXT, » a0)
			}`, keyProbes(doubted, doubted)},

		{"value.maxTrail", 4, 16, handler("return pay(db, order, keySIZE(PROBE))") + `
			func key0(s string) string { return s + "x" }
			«func keyNEXT(s string) string { return keyTHIS(keyTHIS(s)) }
			»`, keyProbes(kept, kept)},

		{"value.MaxBranches", 3, 8, handler("return Build(order).pay(db, order)") + `
			type leaf struct{ key string }
			type level0 struct{ leaf *leaf }
			func (l *level0) pay(db *sql.DB, order string) error { return pay(db, order, l.leaf.key) }
			func build0(key string) *level0 { return &level0{&leaf{key}} }
			«type levelNEXT struct{ left, right *levelTHIS }
			func (l *levelNEXT) pay(db *sql.DB, order string) error {
				if len(order) > THIS {
					return l.left.pay(db, order)
				}
				return l.right.pay(db, order)
			}
			func buildNEXT(key string) *levelNEXT { return &levelNEXT{buildTHIS(key), buildTHIS(key)} }
			»
			func Build(order string) *levelSIZE { return buildSIZE(PROBE) }
			func Unrelated() *levelSIZE { return buildSIZE(rand.Text()) }`, keyProbes(doubted, doubted)},
	}
}

func textLimits() []limit {
	const insert = `"INSERT INTO payments (order_id) VALUES ($1) "`
	return []limit{
		{"value.MaxTexts", 5, 6, keylessHandler(ifClaimed, payBare) + claimOn(`query := `+insert+`
			«if len(order) > THIS { query += "/* THIS */ " }
			»
			query += "ON CONFLICT (order_id) PROBE"`), conflictProbes(doubted, kept)},

		// Each caller of a helper is a context, with only its own path.
		{"value.MaxTexts.address", 20, 80, webhookHandler(`
			«post("customers/THIS", order)
			»
			return post("PROBE", order)`) + `
			func post(path, order string) error {
				_, err := http.PostForm("https://api.stripe.com/v1/"+path, url.Values{"customer": {order}})
				return err
			}`, []probe{{"charges", keyless, kept}, {"coupons", "", kept}}},

		{"value.MaxTexts.paths", 20, 40, webhookHandler(`
			var path string
			switch len(order) {
			«case THIS: path = "coupons/THIS"
			»
			default: path = "PROBE"
			}
			_, err = http.PostForm("https://api.stripe.com/v1/"+path, url.Values{"customer": {order}})
			return err`), []probe{{"charges", keyless, doubted}}},

		{"value.MaxTexts.hosts", 20, 40, webhookHandler(`
			var address string
			switch len(order) {
			«case THIS: address = "https://hooks.example/THIS"
			»
			default: address = "PROBE"
			}
			_, err = http.PostForm(address, url.Values{"customer": {order}})
			return err`),
			[]probe{{"https://api.stripe.com/v1/charges", keyless, doubted}, {"https://x.example", "", kept}}},

		{"value.MaxTextParts", 400, 1100, keylessHandler(ifClaimed, payBare) + claimOn(`query := `+insert+`
			«query += " "
			»
			query += "ON CONFLICT (order_id) PROBE"`), conflictProbes(doubted, doubted)},

		{"value.MaxTextParts.joined", 100, 600, keylessHandler(ifClaimed, payBare) +
			claimOn(`query := strings.Join([]string{`+insert+`, «" ", » "ON CONFLICT (order_id) PROBE"}, " ")`),
			conflictProbes(doubted, doubted)},

		{"value.Time", 20, 200, keylessHandler("if !once.First(order) {\nreturn nil\n}\n", payBare) + `
-- once/once.go --
			package once
			import ("context"; "time"; redis "github.com/redis/go-redis")
			func First(order string) bool {
				term := PROBE
				«term += time.Second
				»
				won, _ := new(redis.Client).SetNX(context.Background(), order, 1, term).Result()
				return won
			}` + redis, []probe{{"time.Minute", keyless, kept}, {"72 * time.Hour", claimedBare, kept}}},

		{"value.MaxDocumentParts", 50, 300, keylessHandler(`
			filter := bson.M{"_id": order, PROBE}
			change := bson.M{"$set": bson.M{"status": "charging", «"fTHIS": order, »}}
			result, err := new(mongo.Collection).UpdateOne(context.Background(), filter, change)
			if err != nil || result.MatchedCount == 0 {
				return err
			}`, "\n", payBare) + mongo,
			[]probe{{`"status": "due"`, claimedBare, doubted}, {`"kind": "fee"`, keyless, doubted}}},
	}
}

func wiringLimits() []limit {
	const gateway = `
		type gateway interface{ bill(db *sql.DB, order string) error }
		type direct struct{}
		func (direct) bill(db *sql.DB, order string) error { ` + payBare + ` }
		type logged struct{ next gateway }
		func (l logged) bill(db *sql.DB, order string) error { return l.next.bill(db, order) }
		type once struct{ next gateway }
		func (o once) bill(db *sql.DB, order string) error { ` + ifClaimed + ` return o.next.bill(db, order) }
	`
	const routes = `
		var db *sql.DB
		func checkout(_ http.ResponseWriter, r *http.Request) { payKeyless(r.FormValue("order")) }
		func idle(next http.Handler) http.Handler { return next }
		func once(next http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if won, _ := claim(db, r.FormValue("order")); won {
					next.ServeHTTP(w, r)
				}
			})
		}
	` + keylessFunc
	claim := claimFunc("claim", insertClaim)
	middleware := func(guarded, bare fate) []probe {
		return []probe{{"once", claimedBare, guarded}, {"idle", keylessRoute, bare}}
	}
	return []limit{
		{"value.MaxWiringTurns", 30, 40,
			keylessHandler("var g gateway = «logged{»PROBE{direct{}}«}»\nreturn g.bill(db, order)") + gateway + claim,
			[]probe{{"once", claimedBare, doubted}, {"logged", keyless, doubted}}},

		// Each call has a claim or a stable key. Taken together, they might have neither.
		{"value.MaxContexts", 3, 24, handler(`
			«withTHIS(db, order, stableTHIS)
			»
			«eachTHIS(db, order)
			»
			return PROBE`) + claim + `
			func run(db *sql.DB, order string, may func(*sql.DB, string) bool, key func(string) string) error {
				if !may(db, order) {
					return nil
				}
				return pay(db, order, key(order))
			}
			func all(db *sql.DB, order string, may func(*sql.DB, string) bool) { «run(db, order, may, randomTHIS);» }
			func always(*sql.DB, string) bool { return true }
			«func stableTHIS(order string) string { return order + "THIS" }
			func randomTHIS(string) string { return rand.Text() }
			func claimTHIS(db *sql.DB, order string) bool { won, _ := claim(db, order); return won }
			func withTHIS(db *sql.DB, order string, key func(string) string) { run(db, order, always, key) }
			func eachTHIS(db *sql.DB, order string) { all(db, order, claimTHIS) }
			»`, []probe{
			{"run(db, order, always, stable0)", "consumerclaim warning, stablekey warning", doubted},
			{"run(db, order, always, random0)", "consumerclaim error, consumerclaim warning, stablekey error", kept},
		}},

		{"value.MaxTangles", 1, 4, handler(`
			q := «wrap(»&query{key: PROBE}«)»
			return pay(db, order, q.find())`) + `
			type query struct { key string; path func() string }
			func (q *query) find() string {
				if q.path != nil {
					return q.path()
				}
				return q.key
			}
			func wrap(q *query) *query {
				if q.key == "" {
					return &query{key: "a", path: func() string { return q.find() + "a" }}
				}
				return &query{key: "b", path: func() string { return q.find() + "b" }}
			}`, keyProbes(kept, doubted)},

		// The consumer feeds one pool of many, which pays or sends mail.
		{"value.MaxReceivers", 10, 70, keylessHandler(`
			PROBE.jobs <- order
			return nil`) + `
			var paying, mailing = newPool(func(order string) { payKeyless(order) }), newPool(greet)
			func Greet() { «newPool(greet).jobs <- "THIS";» }
			type pool struct{ jobs chan string }
			func greet(string) {}
			func newPool(work func(string)) *pool {
				p := &pool{make(chan string)}
				go func() { for order := range p.jobs { work(order) } }()
				return p
			}`, []probe{{"mailing", claimedBare, doubted}, {"paying", keyless, doubted}}},

		{"callgraph.MaxMounts", 200, 300,
			`func Run(r chi.Router) { r.Use(PROBE); r«.With()».Post("/pay", checkout) }` + routes + claim + chi,
			middleware(doubted, doubted)},

		{"callgraph.MaxWays", 3, 6, `func Run(r chi.Router, n int) {
				r.Use(PROBE)
				«if n > THIS { r = r.With(idle) }
				»
				r.Post("/pay", checkout)
			}` + routes + claim + chi, middleware(doubted, doubted)},

		// Another router has the other middleware.
		{"callgraph.maxHelpers", 2, 8, `func Run() {
				paying, other := chi.NewRouter(), chi.NewRouter()
				paying.Use(PROBE)
				other.Use(idle)
				add0(paying, checkout)
				add0(other, func(http.ResponseWriter, *http.Request) {})
			}
			«func addTHIS(r chi.Router, h http.HandlerFunc) { addNEXT(r, h) }
			»
			func addSIZE(r chi.Router, h http.HandlerFunc) { r.Post("/pay", h) }` + routes + claim + chi,
			middleware(doubted, doubted)},

		{"callgraph.gatesAbove", 10, 70, `var router = chi.NewRouter()
			func Run(on bool) { PROBE { use0() }; router.Post("/pay", checkout) }
			«func useTHIS() { useNEXT() }
			»
			func useSIZE() { router.Use(once) }` + routes + claim + chi,
			[]probe{{"", claimedBare, kept}, {"if on", keylessRoute, kept}}},

		// gin gives a route only the middleware that is added before it.
		{"callgraph.maxClimb", 10, 70, `var router, db = gin.New(), new(sql.DB)
			func Run() { PROBE }
			func route() { router.POST("/pay", func(*gin.Context) { payKeyless("order") }) }
			«func useTHIS() { useNEXT() }
			»
			func useSIZE() { router.Use(func(c *gin.Context) { if won, _ := claim(db, "order"); !won { c.Abort() } }) }
			` + keylessFunc + claim + gin,
			[]probe{{"use0(); route()", claimedBare, doubted}, {"route(); use0()", keylessRoute, doubted}}},
	}
}

func guardLimits() []limit {
	const tested = "if err != nil || !won {\nreturn err\n}\n"
	return []limit{
		// Each flag is tested before the claim's outcome is, and again after.
		{"guard.MaxVariants", 2, 8, keylessHandler(`
			won, err := claim(db, order)
			«fTHIS := 1
			if len(payload) > THIS { fTHIS = 2 }
			»`, tested, "log.Print(«fTHIS, »)\n", payBare) + probedClaim(), conflictProbes(kept, kept)},

		{"guard.MaxStates", 3, 9, keylessHandler(ifClaimed, `
			«if len(payload) > THIS { db.Begin() }
			»`, payBare) + probedClaim(),
			[]probe{{"DO NOTHING", claimedBare, doubted},
				{"DO UPDATE SET seen = now()", keyless + ", txclaim error", kept}}},

		{"guard.MaxEntries", 10, 70, keylessHandler(`
			«step(db, order, NEXT)
			»
			return step(db, order, PROBE)`) + claimFunc("claim", insertClaim) + `
			func step(db *sql.DB, order string, kind int) error {
				if kind != -1 {
					` + ifClaimed + `
				}
				` + payBare + `
			}`, []probe{{"-2", claimedBare, doubted}, {"-1", keyless, doubted}}},

		{"guard.maxParts", 3, 12, keylessHandler("if !try(db, order).won {\nreturn nil\n}\n", payBare) +
			probedClaim() + `
			type outcome struct { won, «fTHIS, »last bool }
			func try(db *sql.DB, order string) outcome {
				won, _ := claim(db, order)
				return outcome{won: won, «fTHIS: true, »}
			}`, conflictProbes(doubted, kept)},

		// Later claims are on a random value, and hold against nothing.
		{"guard.maxAlike", 2, 6, keylessHandler("if !all(db, order) {\nreturn nil\n}\n", payBare) + probedClaim() +
			`«` + claimFunc("noteTHIS", "INSERT INTO notesTHIS (id) VALUES ($1) ON CONFLICT (id) DO NOTHING") + `»
			func all(db *sql.DB, order string) bool {
				if won, _ := claim(db, order); !won { return false }
				«if won, _ := noteTHIS(db, rand.Text()); !won { return false }
				»
				return true
			}`, conflictProbes(doubted, doubted)},

		// Only the caller tells the violation of the first insert from other errors.
		{"guard.maxUnconfirmed", 2, 10, keylessHandler(`
			if err := record(db, order); PROBE {
				return nil
			} else if err != nil {
				return err
			}
			`, payBare) + `
			func record(db *sql.DB, order string) error {
				if _, err := db.Exec("INSERT INTO payments (order_id) VALUES ($1)", order); err != nil { return err }
				«if _, err := db.Exec("INSERT INTO logTHIS (id) VALUES ($1)", rand.Text()); err != nil { return err }
				»
				return nil
			}`, []probe{
			{`err != nil && strings.Contains(err.Error(), "duplicate key")`, claimedBare, doubted},
			{"len(order) == 0", keyless, kept},
		}},

		// An intent is a payment only if the code goes on to confirm it.
		{"guard.sendChain", 3, 12, webhookHandler(`
			response, err := http.PostForm("https://api.stripe.com/v1/payment_intents", url.Values{"customer": {order}})
			if err != nil {
				return err
			}
			id, _ := io.ReadAll(response.Body)
			return send0("/v1/payment_intents/" + string(id) + "/PROBE")`) + `
			«func sendTHIS(path string) error { return sendNEXT(path) }
			»
			func sendSIZE(path string) error {
				_, err := http.PostForm("https://api.stripe.com"+path, nil)
				return err
			}`, []probe{{"confirm", keyless, kept}, {"cancel", "", kept}}},
	}
}

// Stand-ins for libraries, to end an archive with.
const (
	chi = `
-- github.com/go-chi/chi/chi.go --
type Router interface {
	http.Handler
	Use(...func(http.Handler) http.Handler)
	With(...func(http.Handler) http.Handler) Router
	Post(string, http.HandlerFunc)
}
func NewRouter() Router { return nil }
`
	gin = `
-- github.com/gin-gonic/gin/gin.go --
type (
	Context     struct{}
	HandlerFunc func(*Context)
	RouterGroup struct{}
	Engine      struct{ RouterGroup }
)
func New() *Engine { return nil }
func (*Context) Abort() {}
func (*Engine) Use(...HandlerFunc) {}
func (*RouterGroup) POST(string, ...HandlerFunc) {}
`
	redis = `
-- github.com/redis/go-redis/redis.go --
package redis
import ("context"; "time")
type cmdable func()
type Client struct{ cmdable }
type BoolCmd struct{}
func (cmdable) SetNX(context.Context, string, any, time.Duration) *BoolCmd { return nil }
func (*BoolCmd) Result() (bool, error) { return false, nil }
`
	mongo = `
-- go.mongodb.org/mongo-driver/bson/bson.go --
type M map[string]any
-- go.mongodb.org/mongo-driver/mongo/mongo.go --
type Collection struct{}
type UpdateResult struct{ MatchedCount int64 }
func (*Collection) UpdateOne(context.Context, any, any, ...any) (*UpdateResult, error) { return nil, nil }
`
)
