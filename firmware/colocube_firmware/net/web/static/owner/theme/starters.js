// Themes to start from. Each text is [English, Japanese].
export const STARTERS = [
  {
    accent: "#2fe0b0",
    idle_look: "glow",
    title: ["The Reactor Core", "リアクター・コア"],
    story: [
      "The station has run on batteries since the storm, and the lights are fading.\nThe last engineer left the restart codes scattered about the control room.\nFind them, and wake the core before the batteries are flat.",
      "嵐の夜から、基地は電池だけで動いています。明かりは弱くなる一方です。\n最後の技師は、再起動の暗号を制御室のあちこちに残しました。\n電池が尽きる前に見つけ出し、コアを目覚めさせてください。",
    ],
    success: ["The core hums, and the lights come back on.", "コアが動き出し、基地に明かりが戻りました。"],
    failure: ["The batteries are flat. The station sleeps until spring.", "電池が尽きました。基地は春まで眠りにつきます。"],
  },
  {
    accent: "#b58cff",
    idle_look: "stars",
    title: ["The Wizard's Lock", "魔法使いの錠前"],
    story: [
      "Your teacher has gone to market and locked the spell book away again.\nThe lock asks riddles in colours, and her cat has hidden the answers all over the tower.\nOpen it before she is back.",
      "お師匠さまは、また魔法の本に錠をかけて市場へ出かけました。\n錠前は色でなぞなぞを出します。答えの紙は、猫が塔のあちこちに隠してしまいました。\nお師匠さまが帰る前に開けましょう。",
    ],
    success: ["The lock yawns and opens. The spell book is yours.", "錠前があくびをして開きました。魔法の本はあなたのものです。"],
    failure: ["Footsteps on the stairs! It is back to scrubbing cauldrons.", "階段に足音が！今日も大鍋みがきです。"],
  },
  {
    accent: "#ffa94d",
    idle_look: "orbit",
    title: ["The Last Lighthouse", "最後の灯台"],
    story: [
      "Fog has closed over the bay, and the night ferry is looking for the harbour.\nThe lamp lights only for someone who knows the old keeper's signals.\nHis notes are somewhere in this room. Bring the ferry home.",
      "湾は霧に包まれ、夜の連絡船が港を探しています。\n灯台の明かりは、昔の灯台守の合図を知る人にしかともせません。\nその覚え書きがこの部屋のどこかにあります。船を港へ導いてください。",
    ],
    success: ["The beam sweeps the bay, and the ferry sounds its horn.", "光が湾を照らし、連絡船が汽笛で応えました。"],
    failure: ["The ferry drops anchor and waits for the morning.", "連絡船はいかりを下ろし、朝を待つことにしました。"],
  },
];
