"""The checker for sums, vectors, suprema and probability.

Inside it every term has a value. Where a term is not defined, as `1/0` or the mean of a variable that is not
integrable, that value is unknown: it depends only on the values of the term's parts, and no rule says what it is.
`statement` turns a problem into one formula that also says that its parts are defined, so what is proved of a problem
never depends on those values.
"""
