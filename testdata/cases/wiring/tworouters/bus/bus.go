package bus

type Router struct{ routes map[string]func([]byte) error }

func New() *Router { return &Router{routes: map[string]func([]byte) error{}} }

func (r *Router) On(topic string, handle func([]byte) error) { r.routes[topic] = handle }

func (r *Router) Dispatch(topic string, body []byte) error { return r.routes[topic](body) }
