//! The model of the C API that every emitter reads. [`super::parse`] builds it from src/capi.

/// Every declaration of the C API. Each list is in the order of the header.
#[derive(Debug, Default)]
pub struct Api {
    pub topics: Vec<Topic>,
    /// Every constant, including the members of `enums`.
    pub constants: Vec<Constant>,
    pub enums: Vec<Enum>,
    pub handles: Vec<Handle>,
    /// Value structs. Handles are not among them.
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

/// One section of the header, which is one module of src/capi.
#[derive(Debug)]
pub struct Topic {
    pub module: String,
    pub title: String,
    pub introduction: String,
}

#[derive(Debug)]
pub struct Constant {
    /// Such as `TW_EDGE_WALL`.
    pub name: String,
    pub docs: String,
    pub module: String,
    pub value: i64,
    /// [`Type::Enum`] for a member of an enum.
    pub ty: Type,
}

/// A group of constants, declared as a type alias that is their type. C sees only integers.
#[derive(Debug)]
pub struct Enum {
    /// Such as `TwEdge`.
    pub name: String,
    pub docs: String,
    /// The common prefix of its constants, such as `TW_EDGE_`.
    pub prefix: String,
    pub repr: Scalar,
}

/// A struct whose only field is `id: u32`.
#[derive(Debug)]
pub struct Handle {
    /// Such as `TwMap`.
    pub name: String,
    pub docs: String,
}

#[derive(Debug)]
pub struct Struct {
    /// Such as `TwRect`.
    pub name: String,
    pub docs: String,
    pub module: String,
    pub fields: Vec<Field>,
    pub layout: Layout,
    /// The size on 32-bit x86 Linux and Android, which align 8-byte fields to only 4 bytes. Only the
    /// trailing padding can differ: the parser rejects a struct whose offsets would.
    pub size_on_i386: usize,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub docs: String,
    /// For an array, the element type.
    pub ty: Type,
    pub array_length: Option<usize>,
    /// In bytes from the start of the struct.
    pub offset: usize,
}

/// In bytes, on 64-bit targets, WebAssembly and 32-bit ARM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: usize,
    pub alignment: usize,
}

#[derive(Debug)]
pub struct Function {
    /// Such as `tw_map_read`.
    pub name: String,
    /// Without the list of parameters.
    pub docs: String,
    pub module: String,
    /// One for each C parameter, in order.
    pub parameters: Vec<Parameter>,
    pub returns: Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Return {
    /// `TwStatus`.
    Status,
    /// A value that cannot be an error, as from `tw_abi_version`.
    Scalar(Scalar),
    /// A `const char *` that the library owns, as from `tw_last_error`.
    Text,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    /// Its meaning, units and limits.
    pub docs: String,
    pub role: Role,
    /// For a pointer, the element type.
    pub ty: Type,
    /// Whether an input pointer may be NULL.
    pub is_nullable: bool,
}

/// How a parameter is passed. The signature's shape determines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A handle that is the first parameter.
    Receiver,
    /// Any other scalar or handle, by value.
    Value,
    /// `const T *`: one struct.
    Input,
    /// `const char *`: NUL-terminated UTF-8.
    InputText,
    /// `const T *`, followed by its `Count`.
    InputArray,
    /// `const T *` to scalars whose number other parameters imply. A wrapper must check the length.
    InputUncounted,
    /// `T *`: one value.
    Output,
    /// `T *`, followed by its `Count`.
    OutputBuffer(Extent),
    /// `T *`, followed by its `Count` and `Total`.
    OutputList,
    /// `char *`, followed by its `Count` and `Total`, which includes the NUL.
    OutputText,
    /// `size_t`: the capacity of the preceding pointer, in elements.
    Count,
    /// `size_t *`: receives the length of the preceding list or text.
    Total,
}

/// The number of elements that a call writes to an output buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// `MapBuffer<T>`: one for each cell of the `map` parameter.
    Map,
    /// `RectBuffer<T>`: one for each cell of the `rect` parameter.
    Rect,
    /// `*mut T`: as the parameter's documentation states.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Scalar(Scalar),
    /// A `uint32_t` that is 0 for false. Outputs use 1 for true.
    Flag,
    /// A constant of the [`Enum`] with this name, stored as `repr`.
    Enum {
        name: String,
        repr: Scalar,
    },
    Handle(String),
    Struct(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    /// `size_t`.
    Size,
}

impl Api {
    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|item| item.name == name)
    }

    pub fn find_enum(&self, name: &str) -> Option<&Enum> {
        self.enums.iter().find(|item| item.name == name)
    }

    /// The enum that a value of type `ty` is a member of.
    pub fn enum_of(&self, ty: &Type) -> Option<&Enum> {
        if let Type::Enum { name, .. } = ty { self.find_enum(name) } else { None }
    }

    pub fn enum_members<'a>(&'a self, item: &'a Enum) -> impl Iterator<Item = &'a Constant> {
        let is_member = |ty: &Type| matches!(ty, Type::Enum { name, .. } if *name == item.name);
        self.constants.iter().filter(move |constant| is_member(&constant.ty))
    }

    /// The layout of a field or an array element. `size_t` has none, since it depends on the target.
    pub fn layout_of(&self, ty: &Type) -> Option<Layout> {
        let size = match ty {
            Type::Struct(name) => return Some(self.find_struct(name)?.layout),
            Type::Handle(_) => 4,
            _ => ty.scalar()?.size()?,
        };
        Some(Layout { size, alignment: size })
    }

    /// `docs`, followed by the values that `ty` allows, for languages that see only an integer.
    pub fn describe_value(&self, docs: &str, ty: &Type) -> String {
        match self.enum_of(ty) {
            Some(item) => format!("{docs} One of the {} constants.", item.prefix),
            None if *ty == Type::Flag => format!("{docs} 1 for true, 0 for false."),
            None => docs.into(),
        }
    }
}

impl Type {
    /// How a scalar, flag or enum is stored.
    pub fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Scalar(scalar) | Self::Enum { repr: scalar, .. } => Some(scalar),
            Self::Flag => Some(Scalar::U32),
            Self::Handle(_) | Self::Struct(_) => None,
        }
    }

    pub fn rust_name(&self) -> &str {
        self.name_with(Scalar::rust_name)
    }

    pub fn c_name(&self) -> &str {
        self.name_with(Scalar::c_name)
    }

    fn name_with(&self, name_scalar: fn(Scalar) -> &'static str) -> &str {
        match self {
            Self::Handle(name) | Self::Struct(name) => name,
            _ => self.scalar().map_or("", name_scalar),
        }
    }
}

impl Role {
    pub fn is_output(self) -> bool {
        use Role::*;
        matches!(self, Output | OutputBuffer(_) | OutputList | OutputText | Total)
    }

    pub fn is_pointer(self) -> bool {
        !matches!(self, Self::Receiver | Self::Value | Self::Count)
    }
}

impl Scalar {
    /// Each scalar's Rust name, C name and size in bytes, in the order of the variants.
    const TABLE: [(Self, &str, &str, Option<usize>); 12] = [
        (Self::Char, "c_char", "char", Some(1)),
        (Self::I8, "i8", "int8_t", Some(1)),
        (Self::U8, "u8", "uint8_t", Some(1)),
        (Self::I16, "i16", "int16_t", Some(2)),
        (Self::U16, "u16", "uint16_t", Some(2)),
        (Self::I32, "i32", "int32_t", Some(4)),
        (Self::U32, "u32", "uint32_t", Some(4)),
        (Self::I64, "i64", "int64_t", Some(8)),
        (Self::U64, "u64", "uint64_t", Some(8)),
        (Self::F32, "f32", "float", Some(4)),
        (Self::F64, "f64", "double", Some(8)),
        (Self::Size, "size_t", "size_t", None),
    ];

    pub fn from_rust_name(name: &str) -> Option<Self> {
        Self::TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn rust_name(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn c_name(self) -> &'static str {
        Self::TABLE[self as usize].2
    }

    /// In bytes. `size_t` is 4 or 8, depending on the target.
    pub fn size(self) -> Option<usize> {
        Self::TABLE[self as usize].3
    }
}
