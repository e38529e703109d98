//! The words around a lesson. The lessons themselves are in web/lessons.

texts! {
    LESSONS = "Lessons", "课程";
    WELCOME = "How a JIT works", "JIT 是如何工作的";
    INTRODUCTION = "Each lesson has a program to run and a fix to try, and says what V8 does with them.",
        "每一课都有一个可以运行的程序和一种可以尝试的改法，并说明 V8 会如何处理它们。";
    ALL = "All lessons", "全部课程";
    PREVIOUS = "Previous", "上一课";
    NEXT = "Next", "下一课";
    NEXT_IS = "Next: {}", "下一课：{}";
    RUN_PROGRAM = "Run the program", "运行程序";
    APPLY_FIX = "Apply the fix", "应用改法";
    COMPARE_THEM = "Compare the two", "对比两者";
    SEE_PANE = "See {}", "查看{}";
    DRAFT_KEPT = "Your code is kept under Drafts.", "你的代码已保存在“草稿”中。";
    LOADING = "Loading the lessons…", "正在加载课程…";
    NOT_LOADED = "The lessons could not be loaded.", "无法加载课程。";
    TRY_AGAIN = "Try again", "重试";
}
