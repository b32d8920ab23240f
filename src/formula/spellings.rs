//! Every function that a formula can call, as each library spells it, and what it means there.
//!
//! A row has its libraries, its names, its parameters and its meaning. The meaning is itself a formula, in the
//! functions of `primitives.rs` and `compiler.rs`. `$` stands for the name, and a parameter that it does not use is
//! ignored. The first row that the arguments fit is taken.
//!
//! | Parameter | Is                                                                   |
//! | --------- | -------------------------------------------------------------------- |
//! | `a\|b=1`  | Called a or b, and 1 if it is left out                               |
//! | `a==1`    | Only understood if it is 1                                           |
//! | `a...`    | All the other arguments                                              |
//! | `#a`      | The number of points, alone or in a shape                            |
//! | `@a`      | An array that gives the number of points                             |
//! | `[a`      | A list                                                               |
//! | `+a`      | A whole number, at least 1                                           |
//! | `dtype`   | A type. One of whole numbers cuts the fraction off                   |

/// "plain" and "r" are names with no library before them, outside R and in it. "*" serves wherever a library has
/// no row of its own for a name.
pub type Spelling = (&'static str, &'static str, &'static str, &'static str);

/// The meanings of what cannot be done point by point, and of a `max` whose second argument is an axis.
pub const WHOLE: &str = "!whole";
pub const AXIS: &str = "!axis";

/// The functions of the plain language. A variable cannot have one of these names.
pub const PLAIN: &str =
    "sin cos tan atan2 exp log sqrt abs tanh floor min max uniform normal choice";

#[rustfmt::skip]
pub const SPELLINGS: &[Spelling] = &[
    // Constants
    ("*", "pi", "", "3.141592653589793"),
    ("np torch math", "e", "", "exp(1)"),
    ("np torch math", "inf", "", "1/0"),
    ("math", "tau", "", "6.283185307179586"),
    ("plain r", "True", "", "1"),
    ("plain r", "False", "", "0"),
    ("r", "L", "", "1"),

    // Functions
    ("*", "sin cos tan asin acos atan sinh cosh tanh asinh exp expm1 log log1p log2 log10 sqrt abs floor ceil trunc sign", "a", "$(a)"),
    ("r math", "log", "x, base=exp(1)", "log(x) / log(base)"),
    ("*", "ln", "a", "log(a)"),
    ("*", "arcsin", "a", "asin(a)"),
    ("*", "arccos", "a", "acos(a)"),
    ("*", "arctan", "a", "atan(a)"),
    ("*", "arcsinh", "a", "asinh(a)"),
    ("*", "atan2 arctan2", "y, x", "atan2(y, x)"),
    ("*", "fabs absolute", "a", "abs(a)"),
    ("*", "ceiling", "a", "ceil(a)"),
    ("*", "round around rint", "a, decimals|digits|ndigits=0", "round(a, decimals)"),
    ("*", "square", "a", "a^2"),
    ("*", "pow power", "a, b", "a^b"),
    ("*", "hypot", "a, b", "hypot(a, b)"),
    ("*", "mod remainder", "a, b", "a % b"),
    ("*", "sigmoid expit plogis", "a", "1 / (1 + exp(-a))"),
    ("*", "relu", "a", "max(a, 0)"),
    ("*", "deg2rad radians", "a", "a * 0.017453292519943295"),
    ("*", "min max", "a, b, more...", "$(a, b, more)"),
    ("*", "minimum pmin", "a, b", "min(a, b)"),
    ("*", "maximum pmax", "a, b", "max(a, b)"),
    ("np torch r method", "min max", "", AXIS),
    ("*", "clip clamp", "a, min|a_min=-1/0, max|a_max=1/0", "min(max(a, min), max)"),
    ("plain np torch r", "where ifelse", "condition|test, a|yes, b|no", "where(condition, a, b)"),
    ("np torch", "logical_and", "a, b", "a & b"),
    ("np torch", "logical_or", "a, b", "a | b"),

    // Draws
    ("*", "uniform", "low, high, #size", "uniform(low, high)"),
    ("*", "normal", "mean, sd, #size", "normal(mean, sd)"),
    ("*", "choice", "a, b, more...", "choice(a, b, more)"),
    ("plain", "exponential", "mean, #size", "mean * gamma(1)"),
    ("plain", "lognormal", "mean, sd, #size", "lognormal(mean, sd)"),
    ("plain", "gamma", "shape, scale, #size", "scale * gamma(shape)"),
    ("plain np.random", "beta", "a, b, #size", "beta(a, b)"),
    ("plain np.random torch", "poisson", "lam|mean, #size", "poisson(lam)"),
    ("plain np.random", "binomial", "n, p, #size", "binomial(n, p)"),
    ("plain np.random torch", "rand", "#size...", "uniform(0, 1)"),
    ("plain np.random torch", "randn", "#size...", "normal(0, 1)"),
    ("plain np.random random", "random random_sample", "#size", "uniform(0, 1)"),
    ("plain random", "gauss", "mu, sigma", "normal(mu, sigma)"),
    ("random", "choice", "[seq", "choice(seq)"),

    ("np.random", "uniform", "low=0, high=1, #size", "uniform(low, high)"),
    ("np.random", "normal", "loc=0, scale=1, #size", "normal(loc, scale)"),
    ("np.random", "standard_normal", "#size", "normal(0, 1)"),
    ("np.random", "exponential", "scale=1, #size", "scale * gamma(1)"),
    ("np.random", "lognormal", "mean=0, sigma=1, #size", "lognormal(mean, sigma)"),
    ("np.random", "gamma", "shape, scale=1, #size", "scale * gamma(shape)"),
    ("np.random", "chisquare", "df, #size", "2 * gamma(df / 2)"),
    ("np.random", "standard_t", "df, #size", "student(df)"),
    ("np.random", "standard_cauchy", "#size", "student(1)"),
    ("np.random", "laplace", "loc=0, scale=1, #size", "loc + scale * choice(-1, 1) * gamma(1)"),
    ("np.random", "randint integers", "low, high, #size, endpoint==0", "floor(uniform(low, high))"),
    ("np.random", "randint integers", "low, high, #size, endpoint==0", "floor(uniform(0, low))"),
    ("np.random", "choice", "[a, #size, replace, [p", "pick(category(p), a)"),
    ("np.random", "choice", "+a, #size, replace, [p", "category(p)"),
    ("np.random", "choice", "[a, #size, replace", "choice(a)"),
    ("np.random", "choice", "+a, #size, replace", "floor(uniform(0, a))"),

    ("torch", "rand_like", "@input", "uniform(0, 1)"),
    ("torch", "randn_like", "@input", "normal(0, 1)"),
    ("torch", "normal", "mean=0, std=1, #size", "normal(mean, std)"),
    ("torch method", "bernoulli", "input", "uniform(0, 1) < input"),
    ("torch", "randint", "high, #size", "floor(uniform(0, high))"),
    ("torch", "randint", "low, high, #size", "floor(uniform(low, high))"),
    ("method", "uniform_", "@self, from=0, to=1", "uniform(from, to)"),
    ("method", "normal_", "@self, mean=0, std=1", "normal(mean, std)"),
    ("method", "exponential_", "@self, lambd=1", "gamma(1) / lambd"),
    ("method", "bernoulli_", "@self, p=0.5", "uniform(0, 1) < p"),
    ("torch.distributions", "Uniform Normal", "low|loc, high|scale, #size", "$(low, high)"),
    ("torch.distributions", "LogNormal", "loc, scale, #size", "lognormal(loc, scale)"),
    ("torch.distributions", "Gamma", "concentration, rate, #size", "gamma(concentration) / rate"),
    ("torch.distributions", "Beta", "concentration1, concentration0, #size", "beta(concentration1, concentration0)"),
    ("torch.distributions", "Exponential", "rate, #size", "gamma(1) / rate"),
    ("torch.distributions", "Poisson", "rate, #size", "poisson(rate)"),
    ("torch.distributions", "Bernoulli", "probs, #size", "uniform(0, 1) < probs"),

    ("r", "runif", "#n, min=0, max=1", "uniform(min, max)"),
    ("r", "rnorm", "#n, mean=0, sd=1", "normal(mean, sd)"),
    ("r", "rexp", "#n, rate=1", "gamma(1) / rate"),
    ("r", "rlnorm", "#n, meanlog=0, sdlog=1", "lognormal(meanlog, sdlog)"),
    ("r", "rgamma", "#n, shape, rate=1", "gamma(shape) / rate"),
    ("r", "rgamma", "#n, shape, scale", "scale * gamma(shape)"),
    ("r", "rbeta", "#n, shape1, shape2", "beta(shape1, shape2)"),
    ("r", "rpois", "#n, mean|lambda", "poisson(mean)"),
    ("r", "rbinom", "#n, size, prob", "binomial(size, prob)"),
    ("r", "rnbinom", "#n, size, prob", "poisson(gamma(size) * (1 / prob - 1))"),
    ("r", "rnbinom", "#n, size, mu", "poisson(mu * gamma(size) / size)"),
    ("r", "rchisq", "#n, df", "2 * gamma(df / 2)"),
    ("r", "rt", "#n, df", "student(df)"),
    ("r", "rcauchy", "#n, location=0, scale=1", "location + scale * student(1)"),
    ("r", "sample", "[x, #size, replace, [prob", "pick(category(prob), x)"),
    ("r", "sample", "[x, #size, replace", "choice(x)"),
    ("r", "sample", "+x, #size, replace", "1 + floor(uniform(0, x))"),

    // Grids
    ("plain np torch", "linspace", "start, stop|end, #num|steps=50, endpoint", "grid(start, stop)"),
    ("plain np torch", "arange", "start, stop|end, step=1", "range(start, stop, step)"),
    ("plain np torch", "arange", "stop", "range(0, stop, 1)"),
    ("r", "seq", "from, to, by=1", "range(from, to + by * 1e-9, by)"),
    ("r", "seq", "from, to, #length.out|length|len", "grid(from, to)"),
    ("np r", "sort", "a, axis==0", "sorted(a)"),

    // Shapes and types, which change no number
    ("plain r", "len length", "a", "len(a)"),
    ("method", "shape size", "a, dim==0", "len(a)"),
    ("np torch method", "reshape view", "a, #shape|newshape...", "a"),
    ("np torch method", "unsqueeze squeeze expand_dims flatten ravel", "a, dim|axis", "a"),
    ("method", "T float double numpy detach cpu cuda contiguous item", "a", "a"),
    ("np torch", "array asarray tensor as_tensor from_numpy", "a|data, dtype", "a"),
    ("method", "astype to type", "a, dtype", "a"),
    ("plain np r", "float float32 float64 as.numeric as.double as.vector as.matrix", "a", "a"),
    ("plain method r", "int long as.integer", "a", "trunc(a)"),
    ("np torch method", "copy clone", "a", "a * 1"),
    ("method r", "bool as.logical", "a", "a != 0"),
    ("r", "matrix", "data, #nrow, ncol==1", "data"),
    ("r", "c", "items...", "[items]"),
    ("np torch r", "zeros numeric", "#shape...", "0"),
    ("np torch", "ones", "#shape...", "1"),
    ("np torch", "full", "#shape|size, fill_value", "fill_value"),
    ("np torch", "zeros_like", "@a", "0"),
    ("np torch", "ones_like", "@a", "1"),
    ("np torch", "full_like", "@a, fill_value", "fill_value"),
    ("torch", "empty Tensor FloatTensor", "#size...", "0/0"),
    ("torch", "empty_like", "@input", "0/0"),
    ("torch", "Tensor FloatTensor", "data", "data"),

    ("*", "cumsum cumprod diff mean median std sd var sum scale amin amax norm dot matmul outer meshgrid", "", WHOLE),
    ("*", "concatenate concat cat stack hstack vstack column_stack append rbind cbind rep repeat tile", "", WHOLE),
    ("*", "shuffle permutation randperm argsort order rev flip roll", "", WHOLE),
];

/// Other names for the libraries, beside those that a cell's imports give them.
pub const LIBRARIES: [(&str, &str); 5] = [
    ("numpy", "np"),
    ("jnp", "np"),
    ("jax.numpy", "np"),
    ("Math", "math"),
    ("torch.nn.functional", "torch"),
];

/// Calls that give a generator, whose methods are those of np.random.
pub const GENERATORS: &str = "np.random.default_rng np.random.RandomState np.random.Generator";

/// What starts a line, or its right side, that has no bearing on the points. One covers all that follows its dot.
pub const NO_BEARING: &str = "library require set.seed np.random.seed random.seed torch.manual_seed torch.random \
    torch.cuda torch.device torch.Generator torch.set_default_dtype torch.utils np.set_printoptions \
    print cat display assert head str summary table dim sklearn.model_selection pd pandas data.frame tibble DataLoader TensorDataset \
    plt matplotlib pylab sns seaborn plot lines points curve hist legend abline par title grid ggplot";
