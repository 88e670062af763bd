// One function picks among more paths than the analysis spells out, and the last is a payment's.
// The request is reported as unknown.
// expect: warning missingkey
package manypaths

import (
	"net/http"
	"net/url"
)

func Handle(w http.ResponseWriter, r *http.Request) {
	var path string
	switch r.FormValue("action") {
	case "0":
		path = "coupons/0"
	case "1":
		path = "coupons/1"
	case "2":
		path = "coupons/2"
	case "3":
		path = "coupons/3"
	case "4":
		path = "coupons/4"
	case "5":
		path = "coupons/5"
	case "6":
		path = "coupons/6"
	case "7":
		path = "coupons/7"
	case "8":
		path = "coupons/8"
	case "9":
		path = "coupons/9"
	case "10":
		path = "coupons/10"
	case "11":
		path = "coupons/11"
	case "12":
		path = "coupons/12"
	case "13":
		path = "coupons/13"
	case "14":
		path = "coupons/14"
	case "15":
		path = "coupons/15"
	case "16":
		path = "coupons/16"
	case "17":
		path = "coupons/17"
	case "18":
		path = "coupons/18"
	case "19":
		path = "coupons/19"
	case "20":
		path = "coupons/20"
	case "21":
		path = "coupons/21"
	case "22":
		path = "coupons/22"
	case "23":
		path = "coupons/23"
	case "24":
		path = "coupons/24"
	case "25":
		path = "coupons/25"
	case "26":
		path = "coupons/26"
	case "27":
		path = "coupons/27"
	case "28":
		path = "coupons/28"
	case "29":
		path = "coupons/29"
	case "30":
		path = "coupons/30"
	case "31":
		path = "coupons/31"
	case "32":
		path = "coupons/32"
	default:
		path = "charges"
	}
	http.PostForm("https://api.stripe.com/v1/"+path, url.Values{"customer": {r.FormValue("customer")}}) // want warning missingkey; payment(request: no key, unknown)
}
