package catalog

// Only these types are roles.

func (Source) role()    {}
func (External) role()  {}
func (Copy) role()      {}
func (Put) role()       {}
func (Get) role()       {}
func (With) role()      {}
func (Decode) role()    {}
func (Feed) role()      {}
func (Calendar) role()  {}
func (Ticks) role()     {}
func (Print) role()     {}
func (Marshal) role()   {}
func (Sort) role()      {}
func (Option) role()    {}
func (Wait) role()      {}
func (Exit) role()      {}
func (Fail) role()      {}
func (Inspect) role()   {}
func (Raise) role()     {}
func (Flag) role()      {}
func (Callback) role()  {}
func (Message) role()   {}
func (Delivery) role()  {}
func (Begin) role()     {}
func (End) role()       {}
func (Handle) role()    {}
func (Statement) role() {}
func (Clause) role()    {}
func (Acquire) role()   {}
func (Release) role()   {}
func (Read) role()      {}
func (Duplicate) role() {}
func (Lookup) role()    {}
func (Save) role()      {}
func (Local) role()     {}
func (Write) role()     {}
func (Raw) role()       {}
func (Connect) role()   {}
func (Backend) role()   {}
func (Redirect) role()  {}
