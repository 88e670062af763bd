// The random key and the Stripe call are both in a generated file, where nothing is reported.
// expect: quiet
package generatedfile
