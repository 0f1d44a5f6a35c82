/** The words of the first visit, and of the sound check. */

export const WELCOME_WORDS = {
  welcome: { en: "Back", zh: "返回" },
  whichHarmonica: { en: "Which harmonica do you have?", zh: "你的口琴是哪一种？" },
  keyOnCover: {
    en: "Its key is printed on its cover or its end. Most are in C.",
    zh: "调号印在琴盖或琴的一端，多数是 C 调",
  },
  "looks-tremolo-24": { en: "Long, with two rows of holes", zh: "比较长，上下两排孔，国内最常见" },
  "looks-diatonic": { en: "Short, with one row of ten", zh: "比较短，一排十个孔，也叫布鲁斯口琴" },
  anotherKind: { en: "Another kind", zh: "其他种类" },
  chooseOne: { en: "Choose…", zh: "请选择……" },
  notSure: { en: "Not sure? Let it listen", zh: "不确定？吹几下，让它听听" },
  straightToSongs: { en: "Go straight to the songs", zh: "直接去看曲子" },
  haveBackup: { en: "I have a backup to restore", zh: "我有备份要恢复" },
  slideAlong: {
    en: "Turn on the microphone. Blow slowly along the whole harmonica, from one end to the other, and then breathe in all the way back.",
    zh: "打开麦克风，一边吹气，一边从琴的一头慢慢滑到另一头；再一边吸气，一边慢慢滑回来。",
  },
  notesSoFar: {
    en: "Notes heard: {count}. Go on, both blowing and drawing.",
    zh: "听到了 {count} 个音。请继续，吹和吸都要有。",
  },
  soundsLike: {
    en: "From {count} notes, it sounds like this. Make sure that you have played right to both ends, count the holes, and tap yours.",
    zh: "根据听到的 {count} 个音，它像是下面这种。请一直吹到琴的两头，再数一数孔数核对一下，然后点选你的琴。",
  },
  harpInKey: { en: "{harp} in {key}", zh: "{key} 调 {harp}" },
  changeHarmonica: { en: "Help me to tell which I have", zh: "帮我认一认我的琴" },

  soundCheck: { en: "Sound check", zh: "试试麦克风" },
  aboutListening: {
    en: "reedout listens as you play, and tells you when a hole is wrong. The sound never leaves this device.",
    zh: "reedout 会听你吹琴，吹错了孔就告诉你。声音不会离开这台设备。",
  },
  playAnyHole: { en: "Now blow anywhere.", zh: "现在随便吹一下。" },
  heardHole: { en: "✓ It hears you: that was {hole}.", zh: "✓ 听到了，刚才是{hole}。" },
  heardOtherNote: {
    en: "It hears you, but the harmonica that you chose has no such note. If that keeps happening, go back and check its key.",
    zh: "听到了，但你选的口琴上没有这个音。如果总是这样，请返回检查调号。",
  },
  whichMicrophone: { en: "Microphone", zh: "用哪个麦克风" },
  delay: { en: "Delay (optional)", zh: "测延迟（可以跳过）" },
  aboutDelay: {
    en: "This makes the marks for timing fair, above all with Bluetooth. A few notes will sound: turn the volume up and keep quiet. Hold any earphones to the microphone.",
    zh: "测过以后，节奏的评分更准，用蓝牙时尤其需要。会响几个音，请调大音量、保持安静；戴耳机的话，把耳机凑近麦克风。",
  },
  measure: { en: "Measure the delay", zh: "开始测量" },
  measuring: { en: "Measuring. Keep quiet…", zh: "正在测量，请保持安静……" },
  delayIs: {
    en: "The delay is {milliseconds} ms, and is allowed for.",
    zh: "延迟是 {milliseconds} 毫秒，已经校正。",
  },
  delayUnheard: {
    en: "The microphone did not hear the notes. Turn the volume up, and try again.",
    zh: "麦克风没有听到这几个音。请调大音量再试一次。",
  },
  startLessons: { en: "Start learning", zh: "开始学琴" },
  aboutSoundCheck: { en: "Choose a microphone, try it, and measure its delay.", zh: "选择麦克风、试音，并测量延迟。" },
};
