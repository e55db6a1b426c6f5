question: How do you feel about the value for money of this product?
topic: view of its value for money
labels: [Very poor value, Poor value, Average value, Good value, Very good value]
weighs_price: true
anchors:
  - - I think it's terrible value for money.
    - I think it's rather poor value for money.
    - I think it's average value for money.
    - I think it's good value for money.
    - I think it's excellent value for money.
  - - It's a total rip-off to me.
    - It's a bit overpriced to me.
    - The price seems okay to me.
    - It's a good deal to me.
    - It's an amazing bargain to me.
  - - I would never pay that much.
    - I'd be reluctant to pay that much.
    - I might pay that price.
    - I'd be willing to pay that price.
    - I'd be delighted to pay that price.
  - - For me it would be a complete waste of money.
    - For me it's not quite worth the money.
    - For me it's just about worth the money.
    - For me it's well worth the money.
    - For me it's worth every penny and more.
  - - I find the price outrageous.
    - I find it too expensive.
    - I find it neither cheap nor expensive.
    - I find it reasonably priced.
    - I find the price fantastic.
  - - I'd get nothing for my money.
    - I wouldn't get much for my money.
    - I'd get about what I pay for.
    - I'd get a good amount for my money.
    - I'd get a wonderful amount for my money.
