# The cases are analysed as one program, so none may set stripe.Key or call stripe.SetBackend.
# Those that do are in cmd/chargeonce/testdata/script/spendcap.txtar.
enable: [spendcap, retrydecline]
disable: [stablekey, missingkey, keyreuse, retryclaim, consumerclaim, txclaim, tickerlock]
unrestricted-keys: [STRIPE_SECRET_KEY]
