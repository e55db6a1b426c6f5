# The question and the six anchor sets are parameters of the method: changing them changes it.
question: How likely would you be to purchase this product?
topic: purchase intent
labels: [Definitely not, Probably not, Might or might not, Probably would, Definitely would]
weighs_price: true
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
languages:
  de:
    question: Wie wahrscheinlich würden Sie dieses Produkt kaufen?
    topic: purchase intent
    labels: [Bestimmt nicht, Eher nicht, Vielleicht, Wahrscheinlich, Bestimmt]
    anchors:
      - - Ich kaufe das auf keinen Fall.
        - Ich kaufe das eher nicht.
        - Ich bin unsicher, ob ich das kaufe.
        - Ich kaufe das wahrscheinlich.
        - Ich kaufe das auf jeden Fall.
      - - Das Produkt interessiert mich überhaupt nicht.
        - Das Produkt interessiert mich kaum.
        - Das Produkt interessiert mich ein wenig.
        - Das Produkt interessiert mich.
        - Das Produkt begeistert mich, ich will es haben.
      - - Nein, das klingt furchtbar, niemals.
        - Nein, das überzeugt mich nicht so recht.
        - Vielleicht, ich müsste es mir überlegen.
        - Ja, das klingt gut, ich würde es probieren.
        - Ja, das klingt großartig, ich nehme es sofort.
      - - Dafür würde ich nie Geld ausgeben.
        - Das ist mir eher zu teuer.
        - Im Angebot würde ich es vielleicht mitnehmen.
        - Das ist mir den Preis wert.
        - Dafür gebe ich sehr gern mein Geld aus.
      - - Es ist sehr unwahrscheinlich, dass ich es kaufe.
        - Es ist eher unwahrscheinlich, dass ich es kaufe.
        - Es ist möglich, dass ich es kaufe.
        - Es ist wahrscheinlich, dass ich es kaufe.
        - Es ist ganz sicher, dass ich es kaufe.
      - - Dieses Produkt ist schrecklich, ich würde es niemals empfehlen.
        - Dieses Produkt würde ich nicht empfehlen.
        - Dieses Produkt finde ich mittelmäßig.
        - Dieses Produkt würde ich empfehlen.
        - Dieses Produkt würde ich allen begeistert empfehlen.
