/** What the page says when something has gone wrong. */

export const TROUBLE_WORDS = {
  cannotStart: {
    en: "reedout could not start. Check the network, or try a newer browser.",
    zh: "reedout 没能启动。请检查网络，或换一个较新的浏览器。",
  },
  tryAgain: { en: "Try again", zh: "重试" },
  stopped: {
    en: "reedout has stopped. Your songs are safe. Run “reedout practice” again to go on.",
    zh: "reedout 已停止运行，你的曲子都还在。重新运行“reedout practice”即可继续。",
  },
  engineFailed: {
    en: "That was too much for this device. Your songs are safe. Try a shorter song, or reload the page.",
    zh: "这台设备处理不了这么多内容，你的曲子都还在。请换一首短一些的曲子，或刷新页面。",
  },
  otherPort: {
    en: "Your earlier songs are not shown, because another program has {usual} and the browser keeps them under that address. Stop that program, and run “reedout practice” again.",
    zh: "这里看不到你以前的曲子：它们保存在 {usual} 这个地址下，而该地址正被另一个程序占用。请关闭那个程序，再重新运行“reedout practice”。",
  },
  storageFull: {
    en: "The browser's storage is full, so your latest changes will be lost when this page closes. Back up now, then free some space.",
    zh: "浏览器的存储空间已满，最近的改动在关闭本页后会丢失。请先备份，再清理一些空间。",
  },
  storageRefused: {
    en: "The browser does not let this page keep anything, so your changes will be lost when it closes. Back up, or allow site data.",
    zh: "浏览器不允许本页保存数据，你的改动在关闭本页后会丢失。请先备份，或在浏览器设置里允许保存网站数据。",
  },
  oldDamaged: {
    en: "What an earlier version of this page saved is damaged. Download it to get the songs' text out.",
    zh: "旧版页面保存的数据已损坏。可以下载下来，从中找回曲谱文本。",
  },
  microphoneRefused: {
    en: "The microphone was not allowed. To be heard, allow it in the browser's settings for this site.",
    zh: "没有获得麦克风权限。如需听音，请在浏览器的网站设置里允许使用麦克风。",
  },
  microphoneNeedsHttps: {
    en: "A browser gives the microphone only to a page whose address starts with https. “Hear it” works without one.",
    zh: "浏览器只允许 https 开头的网页使用麦克风。“听示范”不受影响。",
  },
  microphoneBusy: {
    en: "The microphone is busy. Close the call or the program that has it, and try again.",
    zh: "麦克风正被占用。请结束通话或关闭占用它的程序，再试一次。",
  },
  noMicrophone: {
    en: "No microphone was found. Plug one in to be heard; “Hear it” works without one.",
    zh: "没有找到麦克风。如需听音，请接上麦克风；“听示范”不受影响。",
  },
  microphoneLost: { en: "The microphone went off. Press Play to go on.", zh: "麦克风断开了。点“开始”可以继续。" },
  noSound: {
    en: "The browser could not start its sound. End any call, check the speaker, and try again.",
    zh: "浏览器没能启动声音。请结束通话、检查扬声器，再试一次。",
  },
  soundLost: { en: "The sound broke off. Press Play to go on.", zh: "声音中断了。点“开始”可以继续。" },
  aboutFile: { en: "{name}: {cause}", zh: "{name}：{cause}" },
  unreadableFile: {
    en: "it could not be read; choose a file, and not a folder",
    zh: "无法读取；请选择文件，而不是文件夹",
  },
  emptyFile: { en: "there is nothing in it", zh: "文件是空的" },
  fileLost: { en: "The browser no longer has the original file.", zh: "浏览器里已经没有原文件了。" },
  textTooBig: { en: "the page takes texts of up to 4 MiB", zh: "本页最多支持 4 MiB 的曲谱文本" },
  fileTooBig: { en: "the page takes files of up to 32 MiB", zh: "本页最多支持 32 MiB 的文件" },
  splitIt: { en: "split it into smaller ones", zh: "请把它拆成几份" },
  tooLongToShare: {
    en: "This song is too long for a link. Download its text from its options, and send that file.",
    zh: "这首曲子太长，放不进链接。请在“选项”里下载文本，再发送文件。",
  },
  damagedLink: {
    en: "This link is damaged, or was cut short on its way. Ask for it again, and copy the whole of it.",
    zh: "这个链接已损坏或不完整。请让对方重新发送，并复制完整的链接。",
  },
  laterLink: {
    en: "This link is from a newer version of reedout. Update the page, and open it again.",
    zh: "这个链接来自更新版本的 reedout。请先更新本页，再打开它。",
  },
  notABackup: {
    en: "this is not a backup of reedout; a song file is opened from the list of songs",
    zh: "这不是 reedout 的备份文件；曲谱文件请在曲库里打开",
  },
  damagedBackup: {
    en: "the backup is damaged or incomplete, so nothing was restored",
    zh: "备份文件已损坏或不完整，没有恢复任何内容",
  },
  laterBackup: {
    en: "the backup is from a newer version of reedout; update the page, and try again",
    zh: "备份来自更新版本的 reedout；请先更新本页再试",
  },
};
