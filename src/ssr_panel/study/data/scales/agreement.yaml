question: How much do you agree or disagree with this?
topic: agreement with it
labels: [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
anchors:
  - - I strongly disagree.
    - I disagree.
    - I neither agree nor disagree.
    - I agree.
    - I strongly agree.
  - - I think that's completely wrong.
    - I think that's mostly wrong.
    - I'm not sure if that's right or wrong.
    - I think that's mostly right.
    - I think that's absolutely right.
  - - No, not at all, I totally reject that.
    - No, I don't think so.
    - Maybe, maybe not, I can't decide.
    - Yes, I think so.
    - Yes, definitely, one hundred percent.
  - - That's not true for me in any way.
    - That's not really true for me.
    - That's about half true for me.
    - That's true for me.
    - That's perfectly true for me, exactly.
  - - I'm totally against that view.
    - I don't share that view.
    - I'm neutral on that view.
    - I share that view.
    - I wholeheartedly support that view.
  - - To me that's utter nonsense.
    - To me that makes little sense.
    - I can see both sides of that.
    - To me that makes good sense.
    - To me that's spot on, so very true.
languages:
  de:
    question: Inwieweit stimmen Sie dem zu oder nicht zu?
    topic: agreement with it
    labels: [Stimme überhaupt nicht zu, Stimme nicht zu, Weder noch, Stimme zu, Stimme voll und ganz zu]
    anchors:
      - - Ich stimme überhaupt nicht zu.
        - Ich stimme eher nicht zu.
        - Ich bin weder dafür noch dagegen.
        - Ich stimme zu.
        - Ich stimme voll und ganz zu.
      - - Ich halte das für völlig falsch.
        - Ich halte das für überwiegend falsch.
        - Ich weiß nicht, ob das richtig oder falsch ist.
        - Ich halte das für überwiegend richtig.
        - Ich halte das für absolut richtig.
      - - Nein, das lehne ich entschieden ab.
        - Nein, das sehe ich anders.
        - Vielleicht, ich bin unentschieden.
        - Ja, das sehe ich auch so.
        - Ja, absolut, das ist völlig richtig.
  fr:
    question: Dans quelle mesure êtes-vous d'accord ou non avec cela ?
    topic: agreement with it
    labels: [Pas du tout d'accord, Pas d'accord, Ni d'accord ni pas d'accord, D'accord, Tout à fait d'accord]
    anchors:
      - - Je ne suis pas du tout d'accord.
        - Je ne suis pas vraiment d'accord.
        - Je ne suis ni pour ni contre.
        - Je suis d'accord.
        - Je suis tout à fait d'accord.
      - - Je trouve cela complètement faux.
        - Je trouve cela plutôt faux.
        - Je ne sais pas si c'est vrai ou faux.
        - Je trouve cela plutôt juste.
        - Je trouve cela absolument juste.
      - - Non, je rejette totalement cette idée.
        - Non, je ne pense pas.
        - Peut-être, j'hésite.
        - Oui, je le pense aussi.
        - Oui, j'approuve à cent pour cent.
  es:
    question: ¿En qué medida está de acuerdo o en desacuerdo con esto?
    topic: agreement with it
    labels: [Totalmente en desacuerdo, En desacuerdo, Ni de acuerdo ni en desacuerdo, De acuerdo, Totalmente de acuerdo]
    anchors:
      - - Estoy totalmente en desacuerdo.
        - No estoy muy de acuerdo.
        - No estoy ni de acuerdo ni en desacuerdo.
        - Estoy de acuerdo.
        - Estoy totalmente de acuerdo.
      - - Me parece completamente falso.
        - Me parece más bien falso.
        - No sé si es cierto o falso.
        - Me parece bastante cierto.
        - Me parece absolutamente cierto.
      - - No, lo rechazo rotundamente.
        - No, no lo veo así.
        - Puede ser, no me decido.
        - Sí, yo también lo veo así.
        - Sí, lo apoyo al cien por cien.
  pt:
    question: Até que ponto você concorda ou discorda disso?
    topic: agreement with it
    labels: [Discordo totalmente, Discordo, Não concordo nem discordo, Concordo, Concordo totalmente]
    anchors:
      - - Eu discordo totalmente.
        - Eu discordo.
        - Eu não concordo nem discordo.
        - Eu concordo.
        - Eu concordo totalmente.
      - - Acho isso completamente errado.
        - Acho isso em grande parte errado.
        - Não sei se isso está certo ou errado.
        - Acho isso em grande parte certo.
        - Acho isso absolutamente certo.
      - - Não, rejeito isso por completo.
        - Não, não penso assim.
        - Talvez, não consigo decidir.
        - Sim, também penso assim.
        - Sim, apoio cem por cento.
  ja:
    question: これにどの程度同意しますか。
    topic: agreement with it
    labels: [まったくそう思わない, そう思わない, どちらともいえない, そう思う, 非常にそう思う]
    anchors:
      - - まったく同意できません。
        - あまり同意できません。
        - 賛成でも反対でもありません。
        - 同意します。
        - 全面的に同意します。
      - - 完全に間違っていると思います。
        - おおむね間違っていると思います。
        - 正しいかどうか判断がつきません。
        - おおむね正しいと思います。
        - まさにその通りだと思います。
      - - いいえ、断固反対です。
        - いいえ、そうは思いません。
        - どちらともいえず、迷います。
        - はい、そう思います。
        - はい、もちろん大賛成です。
