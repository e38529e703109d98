//! The words of the Timeline pane.

texts! {
    TITLE = "Timeline", "时间线";
    LANES = "A lane for each function", "每个函数一条轨道";
    EVENTS = "Events, in order", "按顺序排列的事件";
    SCRUBBER = "Selected event", "选中的事件";
    PREVIOUS = "Previous event (←)", "上一个事件（←）";
    NEXT = "Next event (→)", "下一个事件（→）";
    NEXT_DEOPT = "Next deopt", "下个去优化";
    NEXT_DEOPT_KEY = "Shift+→", "Shift+→";
    TO_END = "Back to the end", "回到结尾";
    END_OF_RUN = "End of the run", "运行结尾";
    ZOOM_IN = "Zoom in (+)", "放大（+）";
    ZOOM_OUT = "Zoom out (−)", "缩小（−）";
    ZOOM_FIT = "Show the whole run (0)", "显示整次运行（0）";
    BY_TIME = "Time", "时间";
    BY_TIME_HELP = "Place events by their time", "按发生时间排列事件";
    BY_ORDER = "Order", "顺序";
    BY_ORDER_HELP = "Space events evenly", "等距排列事件";
    MILLISECONDS = "{} ms", "{} 毫秒";
    SECONDS = "{} s", "{} 秒";
    FILTER = "Filter by function", "按函数名筛选";
    NO_MATCH = "No function of that name has run.", "没有运行过叫这个名字的函数。";
    NONE = "Run a program, and each of its functions gets a lane here.", "运行程序后，每个函数都会在这里有一条轨道。";
    HINT = "Select an event, or drag along the ruler, to see the marks, caches and shapes as they were.",
        "选中一个事件，或沿标尺拖动，就能看到当时编辑器里的标记、内联缓存和形状。";
    KEYS = "← and → step through events, with Shift through deopts. Ctrl+wheel zooms, and dragging pans.",
        "← 和 → 逐个查看事件，按住 Shift 则只看去优化。Ctrl+滚轮缩放，拖动平移。";
    CAPPED = "The run had more events than the page keeps. Later ones are missing, and a tier's bar ends where it is no longer known.",
        "这次运行的事件超出了页面保留的上限。之后的事件没有显示，层级未知的部分留空。";
    ANONYMOUS = "anonymous", "匿名函数";
    COLLECTOR = "Garbage collector", "垃圾回收";
    REGEXPS = "Regular expressions", "正则表达式";
    COMPILATIONS = "Optimizing compiles", "优化编译";
    REGEXP_COMPILATIONS = "Regexp compiles", "正则表达式编译";
    DEOPTS = "Harmful deopts", "有害的去优化";
    COLLECTIONS = "Collections", "垃圾回收";

    INTERPRETER = "interpreter", "解释器";
    BASELINE = "baseline", "基线代码";
    LOOP = "optimized loop", "循环已优化";
    OPTIMIZED = "optimized", "已优化";
    BUSY = "pause", "停顿";
    COMPILE = "compile", "编译";
    OSR = "OSR", "栈上替换";
    DEOPT = "deopt", "去优化";
    HARMLESS = "harmless deopt", "无害的去优化";
    GIVEN_UP = "given up", "放弃优化";
    COLLECTION = "collection", "垃圾回收";

    STARTED = "{} ran for the first time", "{}首次运行";
    STARTED_WHY = "Its bytecode was generated only now, and the interpreter runs it.", "它的字节码到这时才生成，由解释器执行。";
    WARM = "{} got baseline code", "{}得到了基线代码";
    WARM_WHY = "It is warm. Baseline code assumes nothing, and goes on collecting feedback.",
        "它已经变温。基线代码不做任何假设，并继续收集反馈。";
    HOT = "{} was optimized", "{}已被优化";
    HOT_WHY = "It is hot. The new code assumes that the types and shapes seen so far are all that will come.",
        "它已经变热。新代码假定今后只会遇到目前见过的类型和形状。";
    HOT_LOOP = "{} was optimized from the middle", "{}从中途开始被优化";
    HOT_LOOP_WHY = "This version is entered at a hot loop, or where a generator resumes. Calls do not use it.",
        "这个版本从热循环或生成器的恢复点进入，普通调用不会用到它。";
    ENTERED = "{} switched to optimized code in mid-loop", "{}在循环中途切换到了优化代码";
    ENTERED_WHY = "On-stack replacement (OSR): the running frame carried on in the new code.",
        "栈上替换（OSR）：正在运行的栈帧转到新代码中继续执行。";
    RETIRED = "{} stopped using its optimized code", "{}不再使用它的优化代码";
    RETIRED_WHY = "The code was made for a function's only closure, and now there is a second.",
        "这份代码是为某个函数唯一的闭包生成的，而现在出现了第二个闭包。";
    DEOPTIMIZED = "{} was deoptimized", "{}被去优化";
    DEOPTIMIZED_WHY = "A guard failed, so the interpreter took over the call.", "一个守卫失败了，于是解释器接手了这次调用。";
    HARMLESS_WHY = "It reached a line that had not run when it was optimized. This is part of warming up.",
        "它运行到了优化时还没执行过的代码。这是预热过程的一部分。";
    LAZY = "{} left its invalid code", "{}退出了已失效的代码";
    LAZY_WHY = "A lazy deopt: the code was thrown away while this call was running it.", "惰性去优化：这次调用还在运行时，代码就已被丢弃。";
    INVALIDATED = "{} lost its optimized code", "{}的优化代码失效了";
    INVALIDATED_WHY = "The program changed something that the code took for granted.", "程序改变了这份代码所依赖的前提。";
    DISABLED = "{} will not be optimized", "{}不会再被优化";
    DISABLED_WHY = "It stays in the lower tiers for the rest of the run.", "在这次运行余下的时间里，它都留在较低的层级。";
    REGEXP = "{} was compiled", "{}已被编译";
    REGEXP_WHY = "This regular expression is hot, so it became a WebAssembly module.", "这个正则表达式已经变热，于是被编译成了 WebAssembly 模块。";
    MINOR = "Minor collection", "新生代回收";
    MINOR_WHY = "It freed the unreachable objects among those made since the last collection.", "它释放了上次回收以来创建的对象中不可达的那些。";
    FULL = "Full collection", "全量回收";
    FULL_WHY = "It freed the unreachable objects of the whole heap.", "它释放了整个堆中不可达的对象。";
    OTHER = "Log entry", "日志条目";

    REASON = "Reason", "原因";
    TOOK = "Took", "用时";
    PHASES = "Graph, passes, install", "建图、优化、安装";
    VERSION = "Opt id", "优化编号";
    SIZE = "Size", "大小";
    BYTES = "{} bytes", "{} 字节";
    HEAP = "Heap", "堆";
    SHOW_CODE = "Show code", "查看代码";
    SHOW_SHAPES = "Show shapes", "查看形状";
    SHOW_DIFF = "Compare the shapes", "比较形状";
}
