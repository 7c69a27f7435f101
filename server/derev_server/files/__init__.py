"""Files of reviews in, the same rows with verdicts out.

`intake` reads the rows and `sorting` brings each product's together. A `runner` takes them in
`batches` through two `tasks`: the first leaves the traces in which `campaigns` are sought, and the
second scores. The results are sorted back into order, and the `writers` join them to the rows.
"""
