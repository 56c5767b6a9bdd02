package store

// hooks are whom a store tells of things. They are called with no lock held.
type hooks struct {
	fenced      func(Record)
	wanted      func(name string, token uint64)
	lost        func(Loss)
	risk        func(atRisk bool)
	made, found func([]Notice)
}

var noHooks = hooks{func(Record) {}, func(string, uint64) {}, func(Loss) {}, func(bool) {}, func([]Notice) {}, func([]Notice) {}}

// OnTaken names the functions to be told that a character in play has been claimed
// by another node, and that another node waits for one, as Want has it.
func (s *Store) OnTaken(fenced func(Record), wanted func(name string, token uint64)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks.fenced, s.hooks.wanted = fenced, wanted
}

// OnTrouble names the functions to be told of each loss, and whenever progress begins or ceases to be at risk.
func (s *Store) OnTrouble(lost func(Loss), risk func(atRisk bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks.lost, s.hooks.risk = lost, risk
}

// OnParcels names the functions to be told of the changes that this server has made, which are for
// characters anywhere, and of the parcels that it has found waiting for those that it holds.
func (s *Store) OnParcels(made, found func([]Notice)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks.made, s.hooks.found = made, found
}
