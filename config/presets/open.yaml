description: Everybody is welcome, for any use.
usage: { search: true, input: true, training: true }
