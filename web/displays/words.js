/** The words of the displays screen. They are fetched with it. */

import { fillIn } from "../js/words/words.js";

export const DISPLAY_WORDS = {
  solveTool: { en: "Solve", zh: "求接线" },
  decodeTool: { en: "Decode", zh: "解码" },
  captureTool: { en: "Capture", zh: "波形" },
  photoTool: { en: "Photo", zh: "照片" },
  lcdTool: { en: "lcd", zh: "lcd 题" },
  working: { en: "Working…", zh: "正在处理……" },
  overLimit: {
    en: "The page takes files of up to 120 MiB. The command line takes a capture of any size.",
    zh: "页面只能打开 120 MiB 以内的文件。命令行可以读取任意大小的波形。",
  },
  onlyFirstFile: { en: "One file is read at a time. This is {name}.", zh: "一次只能读一个文件，现在读的是 {name}。" },
  allDark: { en: "All dark", zh: "全灭" },
  bytes: { en: "Bytes", zh: "字节" },
  wiring: { en: "Wiring", zh: "接线" },
  radix: { en: "Bare numbers are", zh: "不带前缀的数字是" },
  radix16: { en: "hex", zh: "十六进制" },
  radix10: { en: "decimal", zh: "十进制" },
  radix2: { en: "binary", zh: "二进制" },
  toSolver: { en: "Add to the solver", zh: "加入求接线的观测" },

  aboutSolve: {
    en: "Give some bytes, and click the segments that they light. The bytes may be a whole frame, with a header and a checksum.",
    zh: "填入字节，再点击它们点亮的那些段。字节也可以是带帧头和校验和的完整一帧。",
  },
  digitCount: { en: "Digits", zh: "位数" },
  observation: { en: "Observation {number}", zh: "第 {number} 条观测" },
  segmentOfDigit: { en: "Digit {digit}, segment {segment}", zh: "第 {digit} 位的 {segment} 段" },
  orType: { en: "Or type what it shows", zh: "也可以输入显示的内容" },
  removeObservation: { en: "Remove this observation", zh: "删除这条观测" },
  addObservation: { en: "Add an observation", zh: "添加观测" },
  suggestBytes: { en: "Suggest bytes to send", zh: "推荐要发送的字节" },
  findWiring: { en: "Find the wiring", zh: "求出接线" },
  sendThese: {
    en: "Send the bytes of each observation to the display, and click what you see.",
    zh: "请把每条观测里的字节发送给数码管，再点击看到的段。",
  },
  nothingObserved: {
    en: "No observation is complete yet. Each needs its bytes, and its segments or “All dark”.",
    zh: "还没有填好的观测。每条观测都要有字节，还要点出亮着的段，或者点“全灭”。",
  },
  leftOut: { en: "Left out because not filled in: {numbers}.", zh: "以下观测还没填好，没有采用：{numbers}。" },
  tooManyDigits: { en: "The solver takes up to {most} digits.", zh: "求接线最多支持 {most} 位。" },
  digitsInUse: {
    en: "An observation has more digits than that. Shorten it first.",
    zh: "有的观测不止这么多位，请先把它改短。",
  },
  settled: { en: "Every segment is settled.", zh: "每一段都已确定。" },
  stillOpen: { en: "That is the likeliest wiring. Still open:", zh: "这是最可能的接线。尚未确定的是：" },
  sendNext: { en: "To settle it, send these bytes:", zh: "要确定下来，请发送这些字节：" },
  observeNext: { en: "To settle it, add the frames for these readings:", zh: "要确定下来，请补上显示这些读数时的帧：" },
  useWiring: { en: "Decode with this wiring", zh: "用这种接线解码" },

  aboutDecode: {
    en: "Paste bytes from code, a serial monitor or an analyser.",
    zh: "粘贴来自代码、串口监视器或逻辑分析仪的字节。",
  },
  moreFrames: { en: "Only the first {count} frames are drawn.", zh: "只画出了前 {count} 帧。" },

  aboutCapture: {
    en: "Open or drop a logic analyser's capture: VCD, sigrok .sr or CSV. The chip and its pins are found for you.",
    zh: "打开或拖入逻辑分析仪的波形文件：VCD、sigrok 的 .sr 或 CSV。芯片和引脚会自动识别。",
  },
  openCapture: { en: "Open a capture", zh: "打开波形文件" },
  captureOptions: { en: "If it is read wrongly", zh: "如果读得不对" },
  firstReading: { en: "First reading", zh: "第一个读数" },
  chip: { en: "Chip", zh: "芯片" },
  pins: { en: "The chip's pins", zh: "芯片的引脚" },
  segmentLines: { en: "Segments' channels, from a", zh: "段线的通道，从 a 段开始" },
  selectLines: { en: "Selects' channels, from the left", zh: "位选线的通道，从左到右" },
  textEncoding: { en: "Encoding", zh: "文件编码" },
  rawBytes: { en: "Show the raw bytes, to solve a wiring from", zh: "显示原始字节，用来求接线" },
  timeline: { en: "Timeline", zh: "时间线" },
  earlierReading: { en: "Earlier reading", zh: "上一个读数" },
  laterReading: { en: "Later reading", zh: "下一个读数" },
  moment: {
    en: "{number} of {count}: from {start}, for {length}",
    zh: "第 {number} 个，共 {count} 个：从 {start} 起，持续 {length}",
  },

  aboutPhoto: {
    en: "Take, open or drop a photo of an LED or LCD display. It is read on this device.",
    zh: "拍摄、打开或拖入数码管或液晶屏的照片。照片只在本机识别。",
  },
  photograph: { en: "Take a photo", zh: "拍照" },
  openPhoto: { en: "Open a photo", zh: "打开照片" },
  unsureOfPhoto: { en: "Not sure. Check it against the photo.", zh: "没有把握，请对照照片核对。" },
  markedPhoto: { en: "The photo, with each display outlined", zh: "照片，已框出每个数码管" },

  aboutLcd: {
    en: "Give a scale from 1 to 8 and some bits. Every seven bits are one hex digit.",
    zh: "输入 1 到 8 的放大倍数和若干比特。每七个比特是一位十六进制数。",
  },
  lcdInput: { en: "Scale and bits", zh: "放大倍数和比特" },
};

/**
 * @param {keyof typeof DISPLAY_WORDS} name
 * @param {Record<string, string | number>} [values]
 */
export const word = (name, values = {}) => fillIn(DISPLAY_WORDS[name], values);
