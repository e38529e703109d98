//! The words of the Compare pane.

texts! {
    COMPARE = "Compare", "对比";
    A = "A", "A";
    B = "B", "B";
    INTERPRETER = "Interpreter", "解释器";
    BASELINE = "Baseline", "基线";
    OPTIMIZER = "Optimizer", "优化器";

    VERSION_B = "Version B", "版本 B";
    EDITOR_B = "Source code of version B", "版本 B 的源代码";
    FLAGS_B = "Engine flags of version B", "版本 B 的引擎参数";
    NO_FLAGS = "Default options", "默认选项";
    ADD_FLAG = "Add a flag", "添加参数";
    SAME_CODE = "Write B here, or leave it empty to run A's code.", "在这里编写 B；留空则运行 A 的代码。";
    COPY_A = "Copy A here", "把 A 复制过来";

    COMPARE_VERSIONS = "Compare A and B", "对比 A 和 B";
    CHART_TIERS = "Chart the tiers", "对比各层级";
    CHECK_IN_NODE = "Check in Node", "在 Node 中验证";
    STOP_MEASURING = "Stop measuring", "停止测量";
    MEASURING = "Measuring…", "正在测量…";
    HOW_TO = "A is the program in the main editor. Give B other code or other flags, and compare the two. Or chart A under the interpreter, the baseline compiler and the optimizer.",
        "A 是主编辑器中的程序。给 B 换一份代码或一组参数，然后对比两者；也可以看看 A 在解释器、基线编译器和优化器下各有多快。";
    OUTDATED = "The code or its options have changed since this was made.", "此后代码或选项已经改动。";
    STOPPED = "Stopped early.", "已提前停止。";

    FASTER = "{0} is {2}× as fast as {1}.", "{0}的速度是{1}的 {2} 倍。";
    SLOWER = "{0} takes {2}× as long as {1}.", "{0}的耗时是{1}的 {2} 倍。";
    WITHIN_NOISE = "The difference between {1} and {0} is within the noise.", "{1}与{0}的差别在测量误差之内。";
    TOO_FEW_RUNS = "There are too few runs to tell {0} from {1}.", "运行次数太少，无法判断{1}与{0}的快慢。";
    TIMED_OUT = "{0} did not finish in {1} seconds.", "{0}未能在 {1} 秒内结束。";
    FAILED = "{0} failed: {1}", "{0}运行失败：{1}";
    NOT_COUNTED = "{0} has no counts: counting slows a run down, and this one took too long.",
        "{0}没有计数：计数会拖慢运行，而这次运行超时了。";
    OUT_OF_TIME = "Measuring ended at its limit of {0} seconds.", "测量达到 {0} 秒的时间上限，已结束。";
    SAME_OUTPUT = "The outputs are the same.", "输出相同。";
    SAME_START = "The first {0} lines of output are the same. The rest were not compared.",
        "输出的前 {0} 行相同，其余部分没有比较。";
    OUTPUTS_DIFFER = "The outputs differ, first at line {0}.", "输出不同，第一处差异在第 {0} 行。";
    NO_LINE = "(no such line)", "（没有这一行）";
    OUTPUT_VARIES = "{0} prints something else on each run, so the outputs cannot be compared.",
        "{0}每次运行的输出都不一样，因此无法比较输出。";

    TIME = "Time", "耗时";
    ONE_RUN = "1 run", "运行 1 次";
    SPREAD = "{0} runs, {1}–{2} ms", "运行 {0} 次，{1}–{2} ms";
    NOT_V8 = "A bar is the median, and a dot is one run. These times are jitscope's, not V8's: check in Node before you rely on them.",
        "条形表示中位数，每个圆点是一次运行。这些是 jitscope 的耗时，不是 V8 的；下结论之前请在 Node 中验证。";

    COUNTS = "Exact counts", "精确计数";
    EAGER_DEOPTS = "Deopts, eager", "急切去优化";
    LAZY_DEOPTS = "Deopts, lazy", "惰性去优化";
    BASELINE_COMPILES = "Baseline compilations", "基线编译";
    OPTIMIZED_COMPILES = "Optimized compilations", "优化编译";
    CACHE_MISSES = "Cache misses", "缓存未命中";
    MEGAMORPHIC_LOOKUPS = "Megamorphic lookups", "超多态查找";
    DICTIONARY_LOOKUPS = "Dictionary lookups", "字典查找";
    ALLOCATIONS = "Allocations", "内存分配";
    COLLECTIONS = "Garbage collections", "垃圾回收";
    BYTES = "Memory, in bytes", "内存（字节）";
    ALLOCATED = "Allocated", "累计分配";
    BYTECODE = "Bytecode", "字节码";
    FEEDBACK = "Feedback", "反馈";
    BASELINE_CODE = "Baseline code", "基线代码";
    OPTIMIZED_CODE = "Optimized code", "优化代码";
    DEOPT_DATA = "Deopt data", "去优化数据";

    NODE_STEPS = "Save the JavaScript, and run the command in its folder with Node 26. V8 also logs Node's own functions.",
        "保存 JavaScript 文件，然后在它所在的目录用 Node 26 运行下面的命令。V8 的日志里也会出现 Node 自身的函数。";
    COPY_COMMAND = "Copy the command", "复制命令";
    COPY_CODE = "Copy the code", "复制代码";
    SAVE = "Save {}", "保存 {}";
    COPIED = "Copied.", "已复制。";
    NOT_COPIED = "The browser refused to copy. Select the text and copy it.", "浏览器拒绝了复制，请手动选中文本后复制。";
    NOT_ERASED = "The types could not be erased: {}", "无法擦除类型：{}";
    NO_COUNTERPART = "Left out, as Node has no counterpart: {}", "Node 中没有对应的参数，已省略：{}";
    LOGS_TO_FILE = "Node writes this log to a file named isolate-*.log, not to the screen: {}",
        "Node 会把这类日志写入名为 isolate-*.log 的文件，而不是输出到屏幕：{}";
    PRINTS_NODE_TOO = "{} also prints all of Node's own start-up. Name your function with --print-bytecode-filter.",
        "{} 还会打印 Node 自身启动过程的全部字节码。请用 --print-bytecode-filter 指定你的函数。";
}
