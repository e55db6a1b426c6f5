question: How likely would your organization be to buy this?
topic: intent to buy it for your organization
labels: [Definitely not, Probably not, Might or might not, Probably would, Definitely would]
weighs_price: true
anchors:
  - - We definitely would not buy this.
    - We probably would not buy this.
    - We might or might not buy this.
    - We probably would buy this.
    - We definitely would buy this.
  - - I would reject this outright.
    - I doubt I could get this approved.
    - I'd need to evaluate this further.
    - I would support a trial of this.
    - I would gladly approve this right away.
  - - I see no business case for this at all.
    - I see only a weak business case for this.
    - I see a possible business case for this.
    - I see a good business case for this.
    - I see an excellent business case for this.
  - - I would never spend our budget on this.
    - I'd struggle to justify the budget for this.
    - I might find the budget for this, depending on the details.
    - I'd likely find the budget for this.
    - I'd make this a top priority in our budget.
  - - This is useless for our company.
    - This isn't a great fit for our company.
    - This could suit some parts of our company.
    - This is a good fit for our company.
    - This is exactly what our company needs.
  - - I have no interest in talking to this vendor.
    - I'd rather stay with our current vendor.
    - I'd be open to hearing more from this vendor.
    - I'd put this vendor on our shortlist.
    - I'm eager to sign with this vendor.
languages:
  de:
    question: Wie wahrscheinlich würde Ihr Unternehmen dies kaufen?
    topic: intent to buy it for your organization
    labels: [Bestimmt nicht, Eher nicht, Vielleicht, Wahrscheinlich, Bestimmt]
    anchors:
      - - Wir würden das auf keinen Fall kaufen.
        - Wir würden das eher nicht kaufen.
        - Wir würden das vielleicht kaufen, vielleicht auch nicht.
        - Wir würden das wahrscheinlich kaufen.
        - Wir würden das auf jeden Fall kaufen.
      - - Ich würde das rundweg ablehnen.
        - Ich bekäme das wohl kaum genehmigt.
        - Ich müsste das genauer prüfen.
        - Ich würde einen Testlauf befürworten.
        - Ich würde das sofort und gern freigeben.
      - - Für unsere Firma ist das nutzlos.
        - Zu unserer Firma passt das nicht so recht.
        - Für Teile unserer Firma könnte das passen.
        - Zu unserer Firma passt das gut.
        - Das ist genau das, was unsere Firma braucht.
  fr:
    question: Quelle est la probabilité que votre organisation achète ceci ?
    topic: intent to buy it for your organization
    labels: [Certainement pas, Probablement pas, Peut-être, Probablement, Certainement]
    anchors:
      - - Nous ne l'achèterions en aucun cas.
        - Nous ne l'achèterions probablement pas.
        - Nous l'achèterions peut-être, ou peut-être pas.
        - Nous l'achèterions probablement.
        - Nous l'achèterions à coup sûr.
      - - Je refuserais d'emblée.
        - Je doute de pouvoir le faire valider.
        - Je devrais l'étudier de plus près.
        - Je soutiendrais un essai.
        - Je le validerais tout de suite avec plaisir.
      - - C'est inutile pour notre entreprise.
        - Ce n'est pas très adapté à notre entreprise.
        - Cela pourrait convenir à certains de nos services.
        - Cela convient bien à notre entreprise.
        - C'est exactement ce qu'il faut à notre entreprise.
  es:
    question: ¿Qué probabilidad hay de que su organización compre esto?
    topic: intent to buy it for your organization
    labels: [Definitivamente no, Probablemente no, Tal vez sí o tal vez no, Probablemente sí, Definitivamente sí]
    anchors:
      - - No lo compraríamos de ninguna manera.
        - Probablemente no lo compraríamos.
        - Tal vez lo compraríamos, tal vez no.
        - Probablemente lo compraríamos.
        - Lo compraríamos con toda seguridad.
      - - Lo rechazaría de plano.
        - Dudo que me lo aprobaran.
        - Tendría que evaluarlo más a fondo.
        - Apoyaría hacer una prueba.
        - Lo aprobaría de inmediato y con gusto.
      - - Es inútil para nuestra empresa.
        - No encaja mucho en nuestra empresa.
        - Podría servir en algunas áreas de nuestra empresa.
        - Encaja bien en nuestra empresa.
        - Es justo lo que nuestra empresa necesita.
  pt:
    question: Qual é a probabilidade de a sua organização comprar isto?
    topic: intent to buy it for your organization
    labels: [Certamente não, Provavelmente não, Talvez sim ou talvez não, Provavelmente sim, Certamente sim]
    anchors:
      - - Não compraríamos isso de jeito nenhum.
        - Provavelmente não compraríamos isso.
        - Talvez comprássemos isso, talvez não.
        - Provavelmente compraríamos isso.
        - Com certeza compraríamos isso.
      - - Eu rejeitaria isso de imediato.
        - Duvido que eu conseguisse aprovação.
        - Eu precisaria avaliar melhor.
        - Eu apoiaria um teste.
        - Eu aprovaria na hora, com prazer.
      - - É inútil para a nossa empresa.
        - Não combina muito com a nossa empresa.
        - Pode servir para algumas áreas da nossa empresa.
        - Atende bem a nossa empresa.
        - É exatamente o que a nossa empresa precisa.
  ja:
    question: あなたの組織がこれを購入する可能性はどの程度ありますか。
    topic: intent to buy it for your organization
    labels: [絶対に購入しない, たぶん購入しない, どちらともいえない, たぶん購入する, 必ず購入する]
    anchors:
      - - 当社が購入することは絶対にありません。
        - 当社はおそらく購入しません。
        - 当社が購入するかどうかは五分五分です。
        - 当社はおそらく購入します。
        - 当社は間違いなく購入します。
      - - 私なら即座に却下します。
        - 社内の承認を得るのは難しいと思います。
        - もう少し検討する必要があります。
        - 試験導入を後押ししたいです。
        - 喜んで今すぐ承認します。
      - - 当社にはまったく役に立ちません。
        - 当社にはあまり合いません。
        - 当社の一部の部署には合うかもしれません。
        - 当社によく合っています。
        - まさに当社が必要としていたものです。
