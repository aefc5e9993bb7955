description: No AI use of any kind. Search engines are welcome.
refuse: [ai-training, ai-search, ai-assistant, ai-agent]
usage: { search: true, input: false, training: false }
