package gqlgentransaction

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// The rest of this file has the shape that gqlgen's code generator gives it.

type Config struct{ Resolvers ResolverRoot }

type ResolverRoot interface{ Mutation() MutationResolver }

type MutationResolver interface {
	PayOrder(ctx context.Context, customer, order string) (bool, error)
}

func NewExecutableSchema(cfg Config) graphql.ExecutableSchema {
	return &executableSchema{resolvers: cfg.Resolvers}
}

type executableSchema struct {
	schema    *ast.Schema
	resolvers ResolverRoot
}

func (e *executableSchema) Schema() *ast.Schema { return e.schema }

func (e *executableSchema) Complexity(context.Context, string, string, int, map[string]any) (int, bool) {
	return 0, false
}

func (e *executableSchema) Exec(ctx context.Context) graphql.ResponseHandler {
	ec := executionContext{graphql.GetOperationContext(ctx), e}
	return func(ctx context.Context) *graphql.Response {
		for _, field := range graphql.CollectFields(ec.OperationContext, ec.Operation.SelectionSet, nil) {
			switch field.Name {
			case "payOrder":
				ec.RootResolverMiddleware(ctx, func(ctx context.Context) graphql.Marshaler {
					return ec._Mutation_payOrder(ctx, field)
				})
			}
		}
		return &graphql.Response{}
	}
}

type executionContext struct {
	*graphql.OperationContext
	*executableSchema
}

func (ec *executionContext) _Mutation_payOrder(ctx context.Context, field graphql.CollectedField) graphql.Marshaler {
	args := field.ArgumentMap(ec.Variables)
	result, err := ec.ResolverMiddleware(ctx, func(ctx context.Context) (any, error) {
		return ec.resolvers.Mutation().PayOrder(ctx, args["customer"].(string), args["order"].(string))
	})
	if err != nil {
		return graphql.Null
	}
	return graphql.MarshalBoolean(result.(bool))
}
