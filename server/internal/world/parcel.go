package world

// ParcelID names a parcel for ever: the character who sent it, and its number among theirs.
type ParcelID struct{ Sender, Number int64 }

// Parcel is a gift on its way.
type Parcel struct {
	ParcelID
	Receiver int64
	// From and To are the two names.
	From, To string
	Goods    Goods
	// Returned is set on one that is for its sender after all.
	Returned bool `json:",omitempty"`
}

// Mail is a character's part in the parcels that the store may not know of yet. It
// changes together with the bag, so every snapshot has each gift in just one place.
type Mail struct {
	// Sent is the number of its last parcel.
	Sent int64
	// Outbox holds those that it has sent, until they are known to be stored.
	Outbox []Parcel `json:",omitempty"`
	// Receipts names those that it has taken, until they are known to be deleted.
	Receipts []ParcelID `json:",omitempty"`
}

// Delivery is what the store had for a character at one moment.
type Delivery struct {
	// Parcels is all that waited for it. Known names those of which it has been told.
	Parcels []Parcel   `json:",omitempty"`
	Known   []ParcelID `json:",omitempty"`
	// Stored is the number of the last parcel of its own that had been stored.
	Stored int64
}
