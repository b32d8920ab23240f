//! Every function that a formula can call, as each library spells it, and what it means there.

use std::f64::consts::{PI, TAU};

use self::Library::{
    Distributions, Math, Method, NumPy, NumPyRandom, Plain, R, Random, TensorFlow, Torch,
};
use self::Meaning::{Of0, Of1, Of2, Of3, Of4, Operator, Unary};
use self::Parameter::{
    Any, Array, Count, Dtype, Fixed, Ignored, Like, List, Number, Or, Points, Several, Shape, Size,
};
use super::graph::{Term, Type};
use super::primitives::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Library {
    /// A name with no library before it, outside R.
    Plain,
    R,
    NumPy,
    NumPyRandom,
    Torch,
    Distributions,
    Math,
    /// Python's own module.
    Random,
    TensorFlow,
    /// What follows the dot after a value, which is then its first argument.
    Method,
}

/// What a parameter takes. Those down to `Points` are passed on to the meaning.
#[derive(Clone, Copy)]
pub enum Parameter {
    Number(&'static str),
    /// A number, with its default.
    Or(&'static str, f64),
    /// All the other arguments, which are two or more numbers.
    Several,
    List(&'static str),
    /// One whole number, at least 1.
    Count(&'static str),
    /// Anything but one number.
    Array(&'static str),
    /// A number or a list.
    Any(&'static str),
    /// The number of points, with its default.
    Points(&'static str, f64),
    /// The number of points, alone or in a shape. It may be left out.
    Size(&'static str),
    /// The same, whose lengths may also be all the other arguments.
    Shape(&'static str),
    /// An array that gives the number of points.
    Like(&'static str),
    /// One that is understood only at this value.
    Fixed(&'static str, f64),
    Ignored(&'static str),
    /// A type to convert the result to. Any call may have it as a keyword.
    Dtype,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Of0(fn() -> Term),
    Of1(fn(Term) -> Term),
    Of2(fn(Term, Term) -> Term),
    Of3(fn(Term, Term, Term) -> Term),
    Of4(fn(Term, Term, Term, Term) -> Term),
    Unary(fn(f64) -> f64),
    Operator(&'static str),
    /// R's `ifelse`, which gives only as many numbers as it has conditions.
    IfElse,
    /// Its argument in another shape or container.
    Same,
    Cast(Type),
    Copy,
    Length,
    /// `arange`, which stops short of its end, or `seq`, which reaches it.
    Range {
        reaches_end: bool,
    },
    // Those below take any arguments.
    /// R's `c`.
    Vector,
    /// Values under their names, as in a dict.
    Record,
    /// The same, whose columns must be variables as they stand.
    Frame,
    /// Two random parts of each array.
    Split,
    /// R's `factor`, which may colour a plot.
    Labels,
    /// It seeds a generator, and gives one whose methods are those of np.random.
    Seed,
    /// It needs all the points at once.
    Whole,
    /// A `min` or a `max` along an axis.
    Axis,
}

/// One way to call a function. A call takes the first row that its arguments fit.
pub struct Spelling {
    libraries: &'static [Library],
    pub names: &'static [&'static str],
    pub parameters: &'static [Parameter],
    pub meaning: Meaning,
}

const fn row(
    libraries: &'static [Library],
    names: &'static [&'static str],
    parameters: &'static [Parameter],
    meaning: Meaning,
) -> Spelling {
    Spelling { libraries, names, parameters, meaning }
}

const ALL: &[Library] = &[Plain, R, NumPy, Torch, Math, TensorFlow, Method];
const A: &[Parameter] = &[Number("a")];
const AB: &[Parameter] = &[Number("a"), Number("b")];
const CHOICE: &[Parameter] = &[Number("condition"), Number("a"), Number("b")];
const SIZE: Parameter = Size("size");
const N: Parameter = Size("n");
const REPLACE: Parameter = Ignored("replace");
/// No number equals this, so it must be left out or be None.
const NO_HIGH: Parameter = Fixed("high", f64::NAN);
const INFINITY: f64 = f64::INFINITY;

#[rustfmt::skip]
const SPELLINGS: &[Spelling] = &[
    // Constants
    row(ALL, &["pi"], &[], Of0(|| number(PI))),
    row(&[NumPy, Torch, Math], &["e"], &[], Of0(|| unary(libm::exp, number(1.0)))),
    row(&[NumPy, Torch, Math], &["inf"], &[], Of0(|| number(INFINITY))),
    row(&[Math], &["tau"], &[], Of0(|| number(TAU))),
    row(&[Plain, R], &["True"], &[], Of0(|| typed(Type::Bool, number(1.0)))),
    row(&[Plain, R], &["False"], &[], Of0(|| typed(Type::Bool, number(0.0)))),

    // Functions
    row(ALL, &["sin"], A, Unary(libm::sin)),
    row(ALL, &["cos"], A, Unary(libm::cos)),
    row(ALL, &["tan"], A, Unary(libm::tan)),
    row(ALL, &["asin", "arcsin"], A, Unary(libm::asin)),
    row(ALL, &["acos", "arccos"], A, Unary(libm::acos)),
    row(ALL, &["atan", "arctan"], A, Unary(libm::atan)),
    row(ALL, &["sinh"], A, Unary(libm::sinh)),
    row(ALL, &["cosh"], A, Unary(libm::cosh)),
    row(ALL, &["tanh"], A, Unary(libm::tanh)),
    row(ALL, &["asinh", "arcsinh"], A, Unary(libm::asinh)),
    row(ALL, &["exp"], A, Unary(libm::exp)),
    row(ALL, &["expm1"], A, Unary(libm::expm1)),
    row(ALL, &["log", "ln"], A, Unary(libm::log)),
    row(&[R, Math], &["log"], &[Number("x"), Number("base")], Of2(|x, base| unary(libm::log, x) / unary(libm::log, base))),
    row(ALL, &["log1p"], A, Unary(libm::log1p)),
    row(ALL, &["log2"], A, Unary(libm::log2)),
    row(ALL, &["log10"], A, Unary(libm::log10)),
    row(ALL, &["sqrt"], A, Unary(f64::sqrt)),
    row(ALL, &["floor"], A, Unary(f64::floor)),
    row(ALL, &["ceil", "ceiling"], A, Unary(f64::ceil)),
    row(ALL, &["trunc"], A, Unary(f64::trunc)),
    row(ALL, &["sigmoid", "expit", "plogis"], A, Unary(|a| 1.0 / (1.0 + libm::exp(-a)))),
    row(ALL, &["deg2rad", "radians"], A, Of1(|a| a * (PI / 180.0))),
    row(ALL, &["abs", "fabs", "absolute"], A, Of1(abs)),
    row(ALL, &["sign"], A, Of1(sign)),
    row(ALL, &["square"], A, Of1(|a| operator("**", a, number(2.0)))),
    row(ALL, &["relu"], A, Of1(|a| max(vec![a, number(0.0)]))),
    row(ALL, &["atan2", "arctan2"], &[Number("y"), Number("x")], Of2(|y, x| binary(libm::atan2, y, x))),
    row(ALL, &["hypot"], AB, Of2(|a, b| binary(libm::hypot, a, b))),
    row(ALL, &["round", "around", "rint"], &[Number("a"), Or("decimals", 0.0)], Of2(round)),
    row(ALL, &["add"], AB, Operator("+")),
    row(ALL, &["subtract", "sub"], AB, Operator("-")),
    row(ALL, &["multiply", "mul"], AB, Operator("*")),
    row(ALL, &["divide", "div"], AB, Operator("/")),
    row(ALL, &["pow", "power"], AB, Operator("**")),
    row(&[Plain, R, NumPy, Torch, TensorFlow, Method], &["mod", "remainder"], AB, Operator("%")),
    row(&[NumPy, Torch], &["logical_and"], AB, Of2(|a, b| operator("&", a, b))),
    row(&[NumPy, Torch], &["logical_or"], AB, Of2(|a, b| operator("|", a, b))),
    row(&[Plain, Math], &["min"], &[Several], Of1(|all| min(vec![all]))),
    row(&[Plain, Math], &["max"], &[Several], Of1(|all| max(vec![all]))),
    row(&[Torch], &["min"], &[Number("a"), Array("b")], Of2(|a, b| min(vec![a, b]))),
    row(&[Torch], &["max"], &[Number("a"), Array("b")], Of2(|a, b| max(vec![a, b]))),
    row(&[NumPy, Torch, R, Method], &["min", "max"], &[], Meaning::Axis),
    row(ALL, &["minimum", "pmin"], AB, Of2(|a, b| min(vec![a, b]))),
    row(ALL, &["maximum", "pmax"], AB, Of2(|a, b| max(vec![a, b]))),
    row(ALL, &["clip", "clamp"], &[Number("a"), Or("min", -INFINITY), Or("max", INFINITY)], Of3(|a, low, high| min(vec![max(vec![a, low]), high]))),
    row(&[Plain, NumPy, Torch, R], &["where"], CHOICE, Of3(select)),
    row(&[Plain], &["ifelse"], CHOICE, Of3(select)),
    row(&[R], &["ifelse"], CHOICE, Meaning::IfElse),

    // Draws
    row(&[Plain, R, Random], &["uniform"], &[Number("low"), Number("high"), SIZE], Of2(uniform)),
    row(&[Plain, R, Random], &["normal"], &[Number("mean"), Number("sd"), SIZE], Of2(normal)),
    row(&[Plain, R], &["choice"], &[Several], Of1(|all| choice(vec![all]))),
    row(&[Plain], &["exponential"], &[Number("mean"), SIZE], Of1(|mean| mean * exponential())),
    row(&[Plain], &["lognormal"], &[Number("mean"), Number("sd"), SIZE], Of2(lognormal)),
    row(&[Plain], &["gamma"], &[Number("shape"), Number("scale"), SIZE], Of2(|shape, scale| scale * gamma(shape))),
    row(&[Plain, NumPyRandom], &["beta"], &[Number("a"), Number("b"), SIZE], Of2(beta)),
    row(&[Plain, NumPyRandom, Torch], &["poisson"], &[Number("lam"), SIZE], Of1(poisson)),
    row(&[Plain, NumPyRandom], &["binomial"], &[Number("n"), Number("p"), SIZE], Of2(binomial)),
    row(&[Plain, NumPyRandom, Torch], &["rand"], &[Shape("size")], Of0(standard_uniform)),
    row(&[Plain, NumPyRandom, Torch], &["randn"], &[Shape("size")], Of0(standard_normal)),
    row(&[Plain, NumPyRandom, Random], &["random", "random_sample"], &[SIZE], Of0(standard_uniform)),
    row(&[Plain, Random], &["gauss"], &[Number("mu"), Number("sigma")], Of2(normal)),
    row(&[Random], &["choice"], &[List("seq")], Of1(|seq| choice(vec![seq]))),

    row(&[NumPyRandom], &["sample", "ranf"], &[SIZE], Of0(standard_uniform)),
    row(&[NumPyRandom], &["uniform"], &[Or("low", 0.0), Or("high", 1.0), SIZE], Of2(uniform)),
    row(&[NumPyRandom], &["normal"], &[Or("loc", 0.0), Or("scale", 1.0), SIZE], Of2(normal)),
    row(&[NumPyRandom], &["standard_normal"], &[SIZE], Of0(standard_normal)),
    row(&[NumPyRandom], &["exponential"], &[Or("scale", 1.0), SIZE], Of1(|scale| scale * exponential())),
    row(&[NumPyRandom], &["lognormal"], &[Or("mean", 0.0), Or("sigma", 1.0), SIZE], Of2(lognormal)),
    row(&[NumPyRandom], &["gamma"], &[Number("shape"), Or("scale", 1.0), SIZE], Of2(|shape, scale| scale * gamma(shape))),
    row(&[NumPyRandom], &["chisquare"], &[Number("df"), SIZE], Of1(|df| gamma(df / 2.0) * 2.0)),
    row(&[NumPyRandom], &["standard_t"], &[Number("df"), SIZE], Of1(student)),
    row(&[NumPyRandom], &["standard_cauchy"], &[SIZE], Of0(|| student(number(1.0)))),
    row(&[NumPyRandom], &["laplace"], &[Or("loc", 0.0), Or("scale", 1.0), SIZE], Of2(|loc, scale| loc + scale * choice(vec![number(-1.0), number(1.0)]) * exponential())),
    row(&[NumPyRandom], &["randint", "integers"], &[Number("low"), Number("high"), SIZE, Fixed("endpoint", 0.0)], Of2(integer)),
    row(&[NumPyRandom], &["randint", "integers"], &[Number("low"), NO_HIGH, SIZE, Fixed("endpoint", 0.0)], Of1(|high| integer(number(0.0), high))),
    row(&[NumPyRandom], &["choice"], &[List("a"), SIZE, REPLACE, List("p")], Of2(|a, p| pick(category(p), a))),
    row(&[NumPyRandom], &["choice"], &[Count("a"), SIZE, REPLACE, List("p")], Of2(|_, p| category(p))),
    row(&[NumPyRandom], &["choice"], &[List("a"), SIZE, REPLACE], Of1(|a| choice(vec![a]))),
    row(&[NumPyRandom], &["choice"], &[Count("a"), SIZE, REPLACE], Of1(|a| integer(number(0.0), a))),

    row(&[Torch], &["rand_like"], &[Like("input")], Of0(standard_uniform)),
    row(&[Torch], &["randn_like"], &[Like("input")], Of0(standard_normal)),
    row(&[Torch], &["normal"], &[Or("mean", 0.0), Or("std", 1.0), SIZE], Of2(normal)),
    row(&[Torch, Method], &["bernoulli"], &[Number("input")], Of1(bernoulli)),
    row(&[Torch], &["randint"], &[Number("high"), SIZE], Of1(|high| integer(number(0.0), high))),
    row(&[Torch], &["randint"], &[Number("low"), Number("high"), SIZE], Of2(integer)),
    row(&[Method], &["uniform_"], &[Like("self"), Or("from", 0.0), Or("to", 1.0)], Of2(uniform)),
    row(&[Method], &["normal_"], &[Like("self"), Or("mean", 0.0), Or("std", 1.0)], Of2(normal)),
    row(&[Method], &["exponential_"], &[Like("self"), Or("lambd", 1.0)], Of1(|rate| exponential() / rate)),
    row(&[Method], &["bernoulli_"], &[Like("self"), Or("p", 0.5)], Of1(bernoulli)),
    row(&[Distributions], &["Uniform"], &[Number("low"), Number("high"), SIZE], Of2(uniform)),
    row(&[Distributions], &["Normal"], &[Number("loc"), Number("scale"), SIZE], Of2(normal)),
    row(&[Distributions], &["LogNormal"], &[Number("loc"), Number("scale"), SIZE], Of2(lognormal)),
    row(&[Distributions], &["Gamma"], &[Number("concentration"), Number("rate"), SIZE], Of2(|shape, rate| gamma(shape) / rate)),
    row(&[Distributions], &["Beta"], &[Number("concentration1"), Number("concentration0"), SIZE], Of2(beta)),
    row(&[Distributions], &["Exponential"], &[Number("rate"), SIZE], Of1(|rate| exponential() / rate)),
    row(&[Distributions], &["Poisson"], &[Number("rate"), SIZE], Of1(poisson)),
    row(&[Distributions], &["Bernoulli"], &[Number("probs"), SIZE], Of1(bernoulli)),

    row(&[R], &["runif"], &[N, Or("min", 0.0), Or("max", 1.0)], Of2(uniform)),
    row(&[R], &["rnorm"], &[N, Or("mean", 0.0), Or("sd", 1.0)], Of2(normal)),
    row(&[R], &["rexp"], &[N, Or("rate", 1.0)], Of1(|rate| exponential() / rate)),
    row(&[R], &["rlnorm"], &[N, Or("meanlog", 0.0), Or("sdlog", 1.0)], Of2(lognormal)),
    row(&[R], &["rgamma"], &[N, Number("shape"), Or("rate", 1.0)], Of2(|shape, rate| gamma(shape) / rate)),
    row(&[R], &["rgamma"], &[N, Number("shape"), Number("scale")], Of2(|shape, scale| scale * gamma(shape))),
    row(&[R], &["rbeta"], &[N, Number("shape1"), Number("shape2")], Of2(beta)),
    row(&[R], &["rpois"], &[N, Number("lam")], Of1(poisson)),
    row(&[R], &["rbinom"], &[N, Number("size"), Number("prob")], Of2(binomial)),
    row(&[R], &["rnbinom"], &[N, Number("size"), Number("prob")], Of2(|size, prob| poisson(gamma(size) * (number(1.0) / prob - 1.0)))),
    row(&[R], &["rnbinom"], &[N, Number("size"), Number("mu")], Of2(|size, mu| poisson(mu * gamma(size.clone()) / size))),
    row(&[R], &["rchisq"], &[N, Number("df")], Of1(|df| gamma(df / 2.0) * 2.0)),
    row(&[R], &["rt"], &[N, Number("df")], Of1(student)),
    row(&[R], &["rcauchy"], &[N, Or("location", 0.0), Or("scale", 1.0)], Of2(|location, scale| location + scale * student(number(1.0)))),
    row(&[R], &["sample"], &[List("x"), SIZE, REPLACE, List("prob")], Of2(|x, prob| pick(category(prob), x))),
    row(&[R], &["sample"], &[List("x"), SIZE, REPLACE], Of1(|x| choice(vec![x]))),
    row(&[R], &["sample"], &[Count("x"), SIZE, REPLACE], Of1(|x| integer(number(0.0), x) + 1.0)),

    row(&[NumPyRandom], &["seed", "default_rng", "RandomState", "Generator", "PCG64", "MT19937", "Philox", "SeedSequence"], &[], Meaning::Seed),
    row(&[Random], &["seed"], &[], Meaning::Seed),
    row(&[Torch], &["manual_seed"], &[], Meaning::Seed),
    row(&[R], &["set.seed"], &[], Meaning::Seed),

    // Grids
    row(&[Plain, NumPy, Torch], &["linspace"], &[Number("start"), Number("stop"), Points("num", 50.0), Or("endpoint", 1.0)], Of4(linspace)),
    row(&[Plain, NumPy, Torch], &["arange"], &[Number("start"), Number("stop"), Or("step", 1.0)], Meaning::Range { reaches_end: false }),
    row(&[Plain, NumPy, Torch], &["arange"], &[Number("stop")], Meaning::Range { reaches_end: false }),
    row(&[R], &["seq"], &[Number("from"), Number("to"), Or("by", 1.0)], Meaning::Range { reaches_end: true }),
    row(&[R], &["seq"], &[Number("from"), Number("to"), Size("length.out")], Of2(grid)),
    row(&[R], &["seq", "seq_len"], &[Count("to")], Meaning::Range { reaches_end: true }),
    row(&[NumPy, R], &["sort"], &[Number("a"), Fixed("axis", 0.0)], Of1(sort)),

    // Shapes, types and containers
    row(&[Plain, R], &["len", "length"], &[Any("a")], Meaning::Length),
    row(&[Method], &["shape", "size"], &[Any("a"), Fixed("dim", 0.0)], Meaning::Length),
    row(&[NumPy, Torch, Method], &["reshape", "view"], &[Any("a"), Shape("shape")], Meaning::Same),
    row(&[NumPy, Torch, Method], &["unsqueeze", "squeeze", "expand_dims", "atleast_2d", "flatten", "ravel"], &[Any("a"), Ignored("dim")], Meaning::Same),
    row(&[Method], &["T", "data", "values", "numpy", "detach", "cpu", "cuda", "contiguous", "item"], &[Any("a")], Meaning::Same),
    row(&[NumPy, Torch], &["array", "asarray", "tensor", "as_tensor", "from_numpy"], &[Any("a"), Dtype], Meaning::Same),
    row(&[Plain, Torch], &["Variable"], &[Any("a")], Meaning::Same),
    row(&[Method], &["astype", "to", "type"], &[Any("a"), Dtype], Meaning::Same),
    row(&[R], &["as.vector", "as.matrix"], &[Any("a")], Meaning::Same),
    row(&[R], &["matrix"], &[Any("a"), Size("nrow"), Fixed("ncol", 1.0)], Meaning::Same),
    row(&[Plain, NumPy, R, Method], &["float", "double", "float32", "float64", "as.numeric", "as.double"], &[Any("a")], Meaning::Cast(Type::Float)),
    row(&[Plain, R, Method], &["int", "long", "as.integer"], &[Any("a")], Meaning::Cast(Type::Integer)),
    row(&[R, Method], &["bool", "as.logical"], &[Any("a")], Meaning::Cast(Type::Bool)),
    row(&[NumPy, Torch, Method], &["copy", "clone"], A, Meaning::Copy),
    row(&[NumPy, Torch, R], &["zeros", "numeric"], &[Shape("shape")], Of0(|| typed(Type::Float, number(0.0)))),
    row(&[NumPy, Torch], &["ones"], &[Shape("shape")], Of0(|| typed(Type::Float, number(1.0)))),
    row(&[NumPy, Torch], &["full"], &[Size("shape"), Number("fill_value")], Meaning::Copy),
    row(&[NumPy, Torch], &["zeros_like"], &[Like("a")], Of0(|| typed(Type::Float, number(0.0)))),
    row(&[NumPy, Torch], &["ones_like"], &[Like("a")], Of0(|| typed(Type::Float, number(1.0)))),
    row(&[NumPy, Torch], &["full_like"], &[Like("a"), Number("fill_value")], Meaning::Copy),
    row(&[Torch], &["Tensor", "FloatTensor"], &[Array("a")], Meaning::Cast(Type::Float)),
    row(&[Torch], &["Tensor", "FloatTensor", "empty"], &[Shape("size")], Of0(|| number(f64::NAN))),
    row(&[Torch], &["empty_like"], &[Like("input")], Of0(|| number(f64::NAN))),
    row(&[R], &["c"], &[], Meaning::Vector),
    row(&[R], &["list"], &[], Meaning::Record),
    row(&[Plain], &["dict"], &[], Meaning::Record),
    row(&[Plain, R], &["DataFrame", "data.frame", "tibble"], &[], Meaning::Frame),
    row(&[Plain], &["train_test_split"], &[], Meaning::Split),
    row(&[R], &["factor", "as.factor"], &[], Meaning::Labels),

    row(ALL, &["cumsum", "cumprod", "diff", "mean", "median", "std", "sd", "var", "sum", "scale", "amin", "amax", "norm", "dot", "matmul", "outer", "meshgrid"], &[], Meaning::Whole),
    row(ALL, &["concatenate", "concat", "cat", "stack", "hstack", "vstack", "column_stack", "append", "rbind", "cbind", "rep", "repeat", "tile"], &[], Meaning::Whole),
    row(&[Plain, R, NumPy, NumPyRandom, Random, Torch, Method], &["shuffle", "permutation", "randperm", "argsort", "order", "rev", "flip", "roll"], &[], Meaning::Whole),
];

/// Keywords, each with the parameter that it is another name for.
#[rustfmt::skip]
pub const SYNONYMS: &[(&str, &str)] = &[
    ("x", "a"), ("data", "a"), ("test", "condition"), ("yes", "a"), ("no", "b"), ("a_min", "min"), ("a_max", "max"),
    ("digits", "decimals"), ("ndigits", "decimals"), ("mean", "lam"), ("lambda", "lam"), ("end", "stop"), ("steps", "num"),
    ("length", "length.out"), ("len", "length.out"), ("newshape", "shape"), ("size", "shape"), ("axis", "dim"),
];

/// The modules that a dotted name may be in, by their full names and by their usual short ones.
#[rustfmt::skip]
const MODULES: &[(Library, &[&str])] = &[
    (NumPy, &["numpy", "np", "jax.numpy", "jnp", "autograd.numpy"]),
    (NumPyRandom, &["numpy.random", "np.random", "autograd.numpy.random"]),
    (Torch, &["torch", "torch.nn.functional", "torch.autograd", "torch.random"]),
    (Math, &["math", "Math"]),
    (Random, &["random"]),
    (TensorFlow, &["tensorflow", "tensorflow.math", "tf", "tf.math"]),
    (Plain, &["pandas", "pd", "sklearn.model_selection"]),
];

/// The functions that a formula had best not use as the name of a variable, and all that plain arithmetic needs.
pub const BASIC: &str =
    "sin cos tan atan2 exp log sqrt abs tanh floor min max uniform normal choice";

impl Library {
    pub fn of_module(module: &str) -> Option<Self> {
        // Each distribution also has a module of its own.
        let known = MODULES.iter().find(|(_, names)| names.contains(&module));
        known
            .map(|&(library, _)| library)
            .or(module.starts_with("torch.distributions").then_some(Distributions))
    }

    /// The library that a full name such as np.random.rand is in.
    pub fn of_member(name: &str) -> Option<Self> {
        Self::of_module(name.rsplit_once('.')?.0)
    }

    pub fn rows(self) -> impl Iterator<Item = &'static Spelling> {
        SPELLINGS.iter().filter(move |row| row.libraries.contains(&self))
    }

    /// The rows with just this name.
    pub fn exactly(self, name: &str) -> Vec<&'static Spelling> {
        self.rows().filter(|row| row.names.contains(&name)).collect()
    }

    /// The same, where letter case counts only if it tells two functions apart.
    pub fn spellings(self, name: &str) -> Vec<&'static Spelling> {
        let mut names = self.rows().flat_map(|row| row.names);
        let alike = names.find(|known| known.eq_ignore_ascii_case(name));
        let rows = self.exactly(name);
        if rows.is_empty() { self.exactly(alike.unwrap_or(&name)) } else { rows }
    }
}

impl Parameter {
    pub fn name(self) -> &'static str {
        match self {
            Number(name) | List(name) | Count(name) | Array(name) | Any(name) | Size(name) => name,
            Shape(name)
            | Like(name)
            | Ignored(name)
            | Or(name, _)
            | Points(name, _)
            | Fixed(name, _) => name,
            Several => "a, b, …",
            Dtype => "dtype",
        }
    }
}

impl Spelling {
    /// A call as a user would write it, such as "uniform(low, high)". What changes no number is left out.
    pub fn usage(&self, name: &str) -> String {
        let is_shown = |&(i, parameter): &(usize, &Parameter)| match parameter {
            Size(_) | Shape(_) => i == 0,
            _ => !matches!(parameter, Fixed(..) | Ignored(_) | Dtype),
        };
        let shown: Vec<&str> = self
            .parameters
            .iter()
            .enumerate()
            .filter(is_shown)
            .map(|(_, one)| one.name())
            .collect();
        format!("{name}({})", shown.join(", "))
    }

    /// Whether it is written with no brackets, as `pi` is.
    pub fn is_constant(&self) -> bool {
        self.parameters.is_empty() && matches!(self.meaning, Of0(_))
    }
}

/// Without its end point, a grid stops one step short.
fn linspace(start: Term, stop: Term, num: Term, endpoint: Term) -> Term {
    let short = stop.clone() - (stop.clone() - start.clone()) / num;
    grid(start, select(endpoint, stop, short))
}
