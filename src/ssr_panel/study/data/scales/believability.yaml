question: How believable is what this product claims?
topic: view of how believable it is
labels: [Not at all believable, Not very believable, Somewhat believable, Very believable, Completely believable]
anchors:
  - - I don't believe it at all.
    - I find it hard to believe.
    - I half believe it.
    - I mostly believe it.
    - I believe it completely.
  - - I think these claims are lies.
    - I doubt these claims.
    - I'm not sure about these claims.
    - I think these claims are probably true.
    - I'm certain that these claims are true.
  - - There's no way it does what it says.
    - I don't think it does what it says.
    - Maybe it does what it says, maybe not.
    - I expect it does what it says.
    - I'm fully confident it does what it says.
  - - It sounds like a total scam to me.
    - It sounds exaggerated to me.
    - It sounds possible, but I'd want proof.
    - It sounds plausible to me.
    - It sounds entirely credible to me.
  - - I don't trust a word of it.
    - I'm rather skeptical of it.
    - I trust some of it.
    - I trust most of it.
    - I trust it one hundred percent.
  - - I find it absurd and impossible.
    - I find it unconvincing.
    - I find it partly convincing.
    - I find it reasonably convincing.
    - I find it totally convincing.
languages:
  de:
    question: Wie glaubwürdig ist das, was dieses Produkt verspricht?
    topic: view of how believable it is
    labels: [Überhaupt nicht glaubwürdig, Wenig glaubwürdig, Einigermaßen glaubwürdig, Sehr glaubwürdig, Völlig glaubwürdig]
    anchors:
      - - Ich glaube kein Wort davon.
        - Ich kann das kaum glauben.
        - Ich glaube das zur Hälfte.
        - Ich glaube das größtenteils.
        - Ich glaube das voll und ganz.
      - - Ich halte diese Aussagen für gelogen.
        - Ich bezweifle diese Aussagen.
        - Ich bin bei diesen Aussagen unsicher.
        - Ich halte diese Aussagen für wahrscheinlich wahr.
        - Ich bin sicher, dass diese Aussagen stimmen.
      - - Für mich klingt das nach reinem Betrug.
        - Für mich klingt das übertrieben.
        - Es könnte stimmen, aber ich hätte gern Belege.
        - Für mich klingt das plausibel.
        - Für mich klingt das absolut überzeugend.
  fr:
    question: Dans quelle mesure les promesses de ce produit sont-elles crédibles ?
    topic: view of how believable it is
    labels: [Pas du tout crédibles, Peu crédibles, Assez crédibles, Très crédibles, Tout à fait crédibles]
    anchors:
      - - Je n'y crois pas du tout.
        - J'ai du mal à y croire.
        - J'y crois à moitié.
        - J'y crois dans l'ensemble.
        - J'y crois totalement.
      - - Je pense que ce sont des mensonges.
        - Je doute de ces promesses.
        - Je ne sais que penser de ces promesses.
        - Je pense que ces promesses sont sans doute vraies.
        - J'ai la certitude que ces promesses sont vraies.
  es:
    question: ¿Qué tan creíble es lo que afirma este producto?
    topic: view of how believable it is
    labels: [Nada creíble, Poco creíble, Algo creíble, Muy creíble, Totalmente creíble]
    anchors:
      - - No me lo creo en absoluto.
        - Me cuesta creerlo.
        - Me lo creo a medias.
        - Me lo creo en general.
        - Me lo creo por completo.
      - - Pienso que son puras mentiras.
        - Dudo de lo que afirma.
        - No sé si lo que afirma es verdad.
        - Pienso que probablemente es verdad.
        - Tengo la certeza de que es verdad.
      - - Me parece un engaño total.
        - Me parece exagerado.
        - Me parece posible, pero querría pruebas.
        - Me parece cierto y creíble.
        - Me parece totalmente convincente.
  pt:
    question: Quão crível é o que este produto promete?
    topic: view of how believable it is
    labels: [Nada crível, Pouco crível, Razoavelmente crível, Muito crível, Totalmente crível]
    anchors:
      - - Não acredito em nada disso.
        - Acho difícil acreditar.
        - Acredito só em parte.
        - Acredito em quase tudo.
        - Acredito completamente.
      - - Acho que essas promessas são mentira.
        - Duvido dessas promessas.
        - Não sei se essas promessas são verdadeiras.
        - Acho que essas promessas devem ser verdadeiras.
        - Tenho certeza de que essas promessas são verdadeiras.
      - - Para mim é pura enganação.
        - Para mim parece exagero.
        - Parece possível, mas eu queria provas.
        - Para mim parece plausível.
        - Para mim é totalmente convincente.
  ja:
    question: この商品がうたっている内容はどの程度信じられますか。
    topic: view of how believable it is
    labels: [まったく信じられない, あまり信じられない, ある程度信じられる, かなり信じられる, 完全に信じられる]
    anchors:
      - - まったく信用できません。
        - あまり信用できません。
        - 半信半疑です。
        - おおむね信用できます。
        - 完全に信用できます。
      - - この説明は嘘だと思います。
        - この説明は疑わしいと思います。
        - この説明が本当かどうか分かりません。
        - この説明はたぶん本当だと思います。
        - この説明は間違いなく本当だと思います。
      - - 完全に詐欺だと感じます。
        - 大げさだと感じます。
        - ありえるとは思いますが、証拠がほしいです。
        - 納得できる話だと感じます。
        - 非常に説得力があると感じます。
