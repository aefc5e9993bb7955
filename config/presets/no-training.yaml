description: No AI training. Search engines, AI search and assistants are welcome.
refuse: [ai-training]
usage: { search: true, input: true, training: false }
