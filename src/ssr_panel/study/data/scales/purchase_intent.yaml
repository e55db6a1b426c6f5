# The question and the six anchor sets are parameters of the method: changing them changes it.
question: How likely would you be to purchase this product?
topic: purchase intent
labels: [Definitely not, Probably not, Might or might not, Probably would, Definitely would]
anchors:
  - - It's very unlikely I'd buy it.
    - It's rather unlikely I'd buy it.
    - I'm not sure if I'd buy it.
    - It's rather likely I'd buy it.
    - It's very likely I'd buy it.
  - - I definitely would not purchase this.
    - I probably would not purchase this.
    - I might or might not purchase this.
    - I probably would purchase this.
    - I definitely would purchase this.
  - - I have no interest in buying this.
    - I have little interest in buying this.
    - I have some interest in buying this.
    - I have considerable interest in buying this.
    - I have strong interest in buying this.
  - - No way I'd buy this.
    - Probably wouldn't buy this.
    - Maybe I'd buy this, maybe not.
    - Yeah, I'd probably buy this.
    - For sure I'd buy this.
  - - I wouldn't buy this under any circumstances.
    - I'd need a lot of convincing to buy this.
    - I could see myself buying this in the right situation.
    - I'd likely buy this if I saw it in stores.
    - I'd definitely buy this as soon as it's available.
  - - I would actively avoid this product.
    - I wouldn't recommend this product.
    - This product seems okay.
    - I would consider recommending this product.
    - I would enthusiastically recommend this product.
