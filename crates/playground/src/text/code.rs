//! The Code pane's words. Those about a program come from the inspector.

texts! {
    TITLE = "Code", "代码";
    FUNCTION = "Function", "函数";
    VERSION = "Version", "版本";
    FILTER = "Filter functions", "筛选函数";
    LAYERS = "Layers", "层";
    JAVASCRIPT = "JavaScript", "JavaScript";
    JAVASCRIPT_HELP = "The program without its types", "擦除类型之后的程序";
    SYNTAX = "AST", "语法树";
    SYNTAX_HELP = "The syntax tree that the parser made", "解析器生成的语法树";
    BYTECODE = "Bytecode", "字节码";
    BYTECODE_HELP = "What the interpreter runs, with its feedback", "解释器执行的指令及其反馈";
    STUBS = "Stubs", "基线桩";
    STUBS_HELP = "The baseline code's cases, by type", "基线代码按类型划分的分支";
    GRAPH = "IR", "IR";
    GRAPH_HELP = "The optimizer's graph, pass by pass", "优化器的图，逐趟查看";
    WASM = "Wasm", "Wasm";
    WASM_HELP = "The WebAssembly that ran", "实际运行的 WebAssembly";
    PASS = "Pass", "优化趟次";
    PREVIOUS_PASS = "Previous pass", "上一趟";
    NEXT_PASS = "Next pass", "下一趟";
    AS_TEXT = "As text", "文本";
    REMARKS = "Why the pass acted or declined", "这一趟为何生效或放弃";
    ACTED = "acted", "生效";
    DECLINED = "declined", "放弃";
    DOWNLOAD = "Download .wasm", "下载 .wasm";
    DETAILS = "About the selection", "关于所选内容";
    NOT_RUN = "Run the program to see its code.", "运行程序即可查看它的代码。";
    LOADING = "Loading…", "正在加载…";
    FAILED = "The inspector failed: {}", "查看器出错：{}";
    RETRY = "Try again", "重试";
}
