"""The search for proofs about sums, vectors, suprema and probability. It is not trusted: the checker decides.

`engine` takes a goal apart until a comparison is left. `survey` then lists the *atoms* of that comparison, which are
its means, sums, suprema and other terms that are not arithmetic, and rewrites them in the simplest ones. The other
modules propose facts about atoms, and `choice` picks a few from which arithmetic gives the goal. Only the facts that
are picked are ever proved.
"""
