//! The words under a long console.

texts! {
    KEPT = "{0} of {1} lines are kept. The browser's search finds only those near the view.", "共 {1} 行，保留了 {0} 行。浏览器的查找只能找到可见区域附近的行。";
    COPY_ALL = "Copy all", "全部复制";
    COPIED = "The console's lines were copied.", "已复制控制台的内容。";
    NOT_COPIED = "The browser did not allow copying.", "浏览器不允许复制。";
}
