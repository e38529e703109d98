//! The interface's words, in English and Simplified Chinese. Each deep pane has its own in a module here.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locale {
    English,
    Chinese,
}

impl Locale {
    pub fn from_tag(tag: &str) -> Locale {
        if tag.starts_with("zh") { Locale::Chinese } else { Locale::English }
    }
}

/// English, then Chinese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(pub &'static str, pub &'static str);

impl Text {
    pub fn get(self, locale: Locale) -> &'static str {
        match locale {
            Locale::English => self.0,
            Locale::Chinese => self.1,
        }
    }

    /// Puts `value` in place of `{}`.
    pub fn fill(self, locale: Locale, value: impl ToString) -> String {
        self.get(locale).replacen("{}", &value.to_string(), 1)
    }
}

macro_rules! texts {
    ($($name:ident = $english:literal, $chinese:literal;)*) => {
        $(pub const $name: $crate::text::Text = $crate::text::Text($english, $chinese);)*
    };
}

pub mod advice;
pub mod code;
pub mod compare;
pub mod console;
pub mod findings;
pub mod flags;
pub mod lessons;
pub mod shapes;
pub mod timeline;

texts! {
    LANGUAGE_TAG = "en", "zh-CN";
    OTHER_LOCALE = "中文", "English";
    PAGE_TITLE = "jitscope: watch a JIT at work", "jitscope：看 JIT 如何工作";
    RUN = "Run", "运行";
    RUN_SHORTCUT = "Ctrl+Enter or ⌘+Enter", "Ctrl+Enter 或 ⌘+Enter";
    STOP = "Stop", "停止";
    SHARE = "Share", "分享";
    EMBED = "Embed", "嵌入";
    OPEN_WHOLE_PAGE = "Open in jitscope", "在 jitscope 中打开";
    PANES = "Panes", "面板";
    EXAMPLES = "Examples", "示例";
    LANGUAGE = "Language of the source", "源代码语言";
    EDITOR = "Source code", "源代码";
    RESIZE = "Size of the editor", "编辑器大小";
    THEME = "Switch between light and dark", "切换浅色和深色主题";
    DISMISS = "Dismiss", "关闭";

    OPTIONS = "Options", "选项";
    AS_I_TYPE = "Run as I type", "输入时自动运行";
    ENGINE_FLAGS = "Engine flags", "引擎参数";
    RESET_FLAGS = "Reset", "恢复默认";

    DRAFTS = "Drafts", "草稿";
    NO_DRAFTS = "Whatever you edit is kept here, in this browser only.", "你编辑过的代码都会保存在这里，仅存于本浏览器。";
    EMPTY_DRAFT = "(empty)", "（空）";
    OPEN_FILE = "Open a file…", "打开文件…";
    SAVE_FILE = "Save as a file", "另存为文件";
    FILE_UNREADABLE = "That file cannot be opened: it must be UTF-8 text of at most 16 MB.",
        "无法打开该文件：它必须是不超过 16 MB 的 UTF-8 文本。";
    DELETE = "Delete", "删除";
    CONFIRM_DELETE = "Delete the draft “{}”?", "删除草稿“{}”？";

    CONSOLE = "Console", "控制台";
    NO_OUTPUT = "The program printed nothing.", "程序没有输出。";
    OMITTED = "{} lines omitted", "已省略 {} 行";
    RUNNING = "Running…", "运行中…";
    FINISHED = "Finished in {} ms", "已完成，用时 {} 毫秒";
    FAILED = "Ended with an error", "因错误而结束";
    STOPPED = "Stopped", "已停止";

    FINDINGS = "Findings", "发现";
    NO_FINDINGS = "No deoptimizations and no slow paths.", "没有去优化，也没有走慢路径。";
    NOTHING_HOT = "Nothing ran often enough to be optimized. Call a function many thousands of times to make it hot.",
        "没有代码的运行次数多到值得优化。把一个函数调用成千上万次，它就会变热。";
    FINDINGS_PENDING = "What slows the program down appears here.", "拖慢程序的原因会显示在这里。";
    MORE_FINDINGS = "and {} more", "另有 {} 项";
    OPTIMIZATIONS = "Optimizations: {}", "优化：{} 次";
    DEOPTS = "Deopts: {}", "去优化：{} 次";
    ANONYMOUS = "an anonymous function", "匿名函数";
    TOP_LEVEL = "top-level code", "顶层代码";

    LINK_COPIED = "Link copied. It is also in the address bar.", "链接已复制，地址栏中也有。";
    EMBED_COPIED = "HTML copied. Paste it into a blog or a slide.", "HTML 已复制，可以粘贴到博客或幻灯片中。";
    LINK_NOT_COPIED = "The link is in the address bar. Copy it from there.", "链接已放入地址栏，请从那里复制。";
    LINK_DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for the whole link.",
        "这个链接已损坏，可能在复制时被截断了。请索取完整的链接。";
    LINK_NEWER = "This link was made by a newer release of jitscope, and cannot be opened here.",
        "这个链接由更新版本的 jitscope 生成，无法在这里打开。";
    LINK_TOO_LARGE = "The program is too large for a link, which holds 16 MB of source, or 750 KB once compressed.",
        "程序太大，无法放入链接：源代码最多 16 MB，压缩后最多 750 KB。";
    FLAG_IGNORED = "Ignored: {}", "已忽略：{}";
    NOT_SAVED = "Your draft cannot be saved: this browser's storage is full or blocked. Delete old drafts, or press Share and keep the link.",
        "草稿无法保存：浏览器存储已满或被禁用。请删除旧草稿，或点击“分享”并保存链接。";
    NOT_RUN_AGAIN = "This program did not finish last time, so it has not been started. Press Run to try again.",
        "这个程序上次没有运行完，所以没有自动启动。点击“运行”可以再试一次。";
    CRASHED = "The engine crashed. That is a bug in jitscope, not in your program. Please report it with this link:",
        "引擎崩溃了。这是 jitscope 的缺陷，不是你的程序的问题。请附上这个链接报告：";
    REPRODUCTION = "link that reproduces it", "可复现问题的链接";
    ENGINE_UNAVAILABLE = "The engine could not start: {}", "引擎无法启动：{}";
}
