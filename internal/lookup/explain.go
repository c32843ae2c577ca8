package lookup

func (q *query) explain() {}
