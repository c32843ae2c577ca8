package lookup

func (q *query) checkNames() {}

func (q *query) checkModule() error { return nil }
