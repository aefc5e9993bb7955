description: No bulk copying for AI training, SEO tools or general crawling.
refuse: [ai-training, seo, crawler]
usage: { search: true, input: true, training: false }
