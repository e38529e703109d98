//! The words of the Shapes pane.

texts! {
    TITLE = "Shapes", "形状";
    GRAPH = "Transition trees. The arrow keys move between shapes.", "转换树。用方向键在形状之间移动。";
    SELECTED = "Selected shape", "选中的形状";
    FILTER = "Filter by property or class", "按属性名或类名筛选";
    INCIDENTAL = "Functions", "函数";
    INCIDENTAL_HELP = "Also show the shapes of functions and prototypes", "同时显示函数和原型的形状";
    WRONG_MAPS = "Wrong maps ({})", "形状不符（{}）";
    WRONG_MAP_MENU = "Deopts caused by a wrong map", "因形状不符而发生的去优化";
    NONE = "The program has made no shapes of its own. Create an object, and its shapes appear here.",
        "程序还没有产生自己的形状。创建一个对象，它的形状就会显示在这里。";
    NONE_YET = "The program had made no shapes by this moment.", "到这一时刻为止，程序还没有产生形状。";
    NO_MATCH = "No property or class has that name.", "没有叫这个名字的属性或类。";
    CAPPED = "Only the first {} changes to shapes are shown.", "只显示形状的前 {} 次变化。";
    AS_AT = "Shapes as they were at {}", "{}时的形状";
    IN_TIMELINE = "Show in timeline", "在时间线中查看";
    HINT = "Each box is a shape (V8 says “map”), and adds one property to the shape on its left. Objects that are built alike follow one path; a fork means that they differ. Select a box to see its fields.",
        "每个方框是一个形状（V8 称之为 map），它比左边的形状多一个属性。构造方式相同的对象走同一条路径，出现分叉就说明它们不一样。选中方框可以查看它的字段。";
    SMI = "a small integer", "小整数";
    DOUBLE = "any number", "任意数字";
    HEAP_OBJECT = "anything but a number", "数字以外的任何值";
    TAGGED = "anything", "任何值";

    DEPRECATED = "deprecated", "已弃用";
    DEPRECATED_AT = "Deprecated at", "弃用位置";
    DEPRECATED_WHY = "A Smi field was given a fraction. Objects move to a shape with a Double there.",
        "有一个 Smi 字段被存入了小数。对象会迁移到该字段为 Double 的形状。";
    WIDENED = "was {} until", "原为 {}，变宽于";
    CREATED_AT = "Created at", "创建位置";
    MOVED_AT = "Objects came here at", "对象迁入位置";
    LINE = "line {}", "第 {} 行";
    BUILT_IN = "built in", "内置";
    FIELD = "Field {}", "字段 {}";
    PROTOTYPE = "Prototype", "原型";
    ELEMENTS = "Elements kind", "元素类型";
    STORAGE = "Storage", "存储方式";
    SLOTS = "in-object slots: {}", "对象内槽位：{}";
    SLOTS_AT_FIRST = "in-object slots at first: {}", "最初的对象内槽位：{}";
    SLOTS_IN_BRIEF = "slots: {}", "槽位：{}";
    DICTIONARY = "dictionary", "字典";
    DICTIONARY_MODE = "dictionary mode", "字典模式";
    EMPTY = "empty", "空对象";
    ACCESSOR = "accessor", "访问器";
    REDEFINED = "other attributes", "特性已改变";
    LOCKED = "not extensible", "不可扩展";
    EXTENSIBLE = "Extensible", "可扩展";
    YES = "yes", "是";
    NO = "no", "否";

    EXPECTED = "Expected", "预期";
    ACTUAL = "Got", "实际";
    DIFF_TITLE = "{} met another shape", "{}遇到了另一种形状";
    COMPARE_WITH = "The code expected any of these:", "代码预期的是以下形状之一：";
    OTHER_CLASS = "The object is of another class: {}.", "对象属于另一个类：{}。";
    OTHER_PROTOTYPE = "Its prototype is another object, though also of {}. A class that is declared in a function is new on each call.",
        "它的原型是另一个对象，尽管同样属于 {}。在函数内声明的类，每次调用都是一个新的类。";
    BECAME_DICTIONARY = "The object is in dictionary mode, as after a delete or very many added properties.",
        "对象处于字典模式，通常是执行了 delete 或添加了大量属性。";
    NO_DICTIONARY = "The code had seen an object in dictionary mode, and this one is not.", "代码之前见到的对象处于字典模式，而这个对象不是。";
    BECAME_LOCKED = "The object is frozen, sealed or not extensible.", "对象已被冻结、密封或设为不可扩展。";
    NOT_LOCKED = "The code had seen a frozen, sealed or non-extensible object, and this one is extensible.",
        "代码之前见到的对象已被冻结、密封或不可扩展，而这个对象可以扩展。";
    OTHER_ELEMENTS = "Its elements are of another kind: {}.", "它的元素类型不同：{}。";
    EXTRA = "The object also has {}.", "对象多了属性 {}。";
    MISSING = "The object lacks {}.", "对象缺少属性 {}。";
    OTHER_ORDER = "Its properties were added in another order: {}.", "它的属性是按另一种顺序添加的：{}。";
    OTHER_REPRESENTATION = "It stores {} in another representation.", "它的 {} 采用了另一种表示。";
    OTHER_ATTRIBUTES = "It has other attributes (writable, enumerable, configurable, accessor) for {}.",
        "它的 {} 具有不同的特性（可写、可枚举、可配置、访问器）。";
    IS_DEPRECATED = "Its shape is deprecated, and the object has not migrated yet.", "它的形状已被弃用，而对象尚未迁移。";
    OTHER_ROOM = "The properties are the same, but the objects began with different room for them: say, one from a full literal and one filled in later.",
        "属性相同，但两个对象创建时预留的槽位数不同：例如一个来自完整的字面量，另一个是之后逐个添加属性的。";
    OTHER_TREE = "The properties are the same, but the objects were made in different ways, so their shapes are in different trees.",
        "属性相同，但两个对象的创建方式不同，所以它们的形状不在同一棵树上。";
}
