"""Past tournaments in SQL, their players' identities, and the ratings that come from them."""
