description: Everybody is welcome, and must give credit.
usage: { search: true, input: true, training: true }
attribution: required
