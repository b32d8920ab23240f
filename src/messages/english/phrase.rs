//! The phrases that fill the gaps in an error's sentence.

catalogue! {
    // What a value must be
    whole_number_from(least) = "a whole number, at least {least}";
    number_between(low, high) = "a number from {low} to {high}";
    whole_number_between(low, high) = "a whole number from {low} to {high}";
    positive_number() = "a number above 0";
    share_below_one() = "at least 0 and below 1";
    a_probability() = "a probability from 0 to 1";
    a_number() = "a number";
    a_date() = "a date";
    usable_number() = "a finite number between -1e150 and 1e150";
    finite() = "finite";
    at_least(least) = "at least {least}";
    one_of(choices) = "one of {choices}";
    either(one, other) = "{one} or {other}";
    a_function() = "a function";
    list_of_strings() = "a list of strings";
    plain_data() = "plain data";
    column_name() = "a column's name";
    column_name_with_nearest(nearest) = "a column's name. The nearest is {nearest}";
    list_of_columns() = "a list of at least one column's name";
    numeric_column(names) = "a column of numbers: {names}";
    numeric_columns(names) = "the exact name of a column of numbers, or a JSON array of several such as [\"a\", \"b\"]. The columns are: {names}";
    number_for_each_input() = "a number for each input";
    list_of_layers(layers, units) = "a list of at most {layers} layers, each of 1 to {units} units";
    jitter() = "a number from 0 to 10, or one for x and one for t";
    kinds_of_columns() = "number, category or date, under each column's name";
    a_support() = "any of lower, upper and whole, with lower below upper";
    a_delimiter() = "a tab, a space or a punctuation mark";
    a_decimal_mark() = "a point or a comma";
    a_weight() = "a weight, which is never negative";
    unambiguous_number() = "a number that reads only one way, with no mark between its thousands";
    year_first(example) =
        "written with the year first, as in {example}, since its order is in doubt";
    within_the_support() = "within the support that was given";

    // What is too large
    points() = "points";
    inputs() = "inputs";
    targets() = "targets";
    components() = "components";
    parameters() = "parameters";
    points_times_columns() = "points × columns";
    predicted_numbers() = "predicted numbers";
    samples() = "samples";
    samples_times_targets() = "samples × targets";
    model_bytes() = "bytes in a model file";
    model_values() = "values in a model file";
    formula_characters() = "characters in a formula";
    formula_work() = "points × operations";
    table_bytes() = "bytes in a table";
    rows() = "rows";
    columns() = "columns";
    rows_times_columns() = "rows × columns";
    rows_to_predict() = "rows to predict at once";
    encoded_inputs() = "inputs, once they are encoded";

    // Data
    empty() = "empty";
    missing() = "missing";
    some_points() = "at least one point of at least one number";
    bounds_for_each(names) = "one pair of ends for each target ({names})";
    pairs_long(pairs) = "{pairs} pairs long";
    rising_ends(name) = "the lowest value of the target {name} and then its highest, which is above it";
    as_long_as_x(points) = "as long as x, which has {points} points";
    points_long(count) = "{count} points long";
    name_for_each_column(count) = "{count} long, with a name for each column";
    names_long(count) = "{count} names long";
    in_training_order(names) = "in the order of training: {names}";
    as_wide_as_in_training(width, names) = "{width} wide, as in training ({names})";
    numbers_wide(width) = "{width} numbers wide";
    overflowing() = "so far out that the prediction overflows";
    nearer_to_the_data() = "nearer to the points that the model was trained on";

    // Mixtures
    weights_that_sum_to_one() = "numbers from 0 to 1 that sum to 1";
    point_for_each_weight() = "one point for each weight";
    matrix_for_each_mean(shape) = "{shape}, one matrix for each mean";
    positive_definite() = "symmetric and positive definite";
    finite_point(dimensions) =
        "a point of {dimensions} dimension(s), each finite and within ±1e150";

    // Saved files
    cut_short() = "it is cut short, and so is not JSON";
    not_json_from(line, column) = "it is not JSON, from line {line}, column {column}";
    other_format(found, wanted) = "its format is {found}, not {wanted}";
    other_version(version) = "its version is {version}";
    damaged_part(path) = "its part {path} is missing or damaged";
    other_layers(found, wanted) = "it has {found} layers, and its options call for {wanted}";

    // Figures
    used_with_example(example) = "used with the example {example}";
    used_with_either_example(one, other) = "used with the example {one} or {other}";
    used_with_one_target() = "used with one target";
    used_with_targets(fewest, most) = "used with {fewest} to {most} targets";
    used_with_dimensions(inputs, targets) =
        "used with {inputs}-dimensional x and {targets}-dimensional t";
    known_between(low, high) = "known from x = {low} to {high}. In Python, give that as x_range";
    not_known_everywhere() = "not known over all the data";
    finite_prediction() =
        "finite. Check that it is defined at this x, and that its training has not diverged";
    weights_are_logs() = "weights that sum to 1. These are their logs, so take exp";
    softmax_across_points() =
        "weights that sum to 1. Apply softmax to the logits across the components, and not the points";
    weights_are_logits() = "weights that sum to 1. These look like logits, so apply softmax";
    positive_sigmas() =
        "positive. If these are logs take exp, and check that they are not the means";

    // Formulas
    no_input() = "there is no input. Call a variable x, or several x1, x2, …, or choose one as x";
    no_target() = "there is no target. Call a variable t, or several t1, t2, …, or choose one as t";
    no_finite_point(name) =
        "no point is finite. Look in {name} for a division by 0, or the log or root of a negative number";
    no_assignment() = "each line sets one variable. Begin it with a name and =, as in x = 2*t";
    name_is_a_function(name) = "{name} is a function. Give the variable another name";
    stray_bracket() = "this bracket closes nothing. Remove it, or open one before it";
    stray_comma() =
        "a comma only parts the values of a function. Write decimals with a point, as in 0.3";
    second_assignment() = "a second = needs a line of its own, or a semicolon before its name";
    missing_sign() = "a sign is missing before this. Write the one that is meant";
    ambiguous_division() = "a/b c can be read in two ways. Write a/(b*c) or a/b*c";
    nested_too_deep(depth) =
        "this is nested more than {depth} deep. Give a part of it a name of its own";
    missing_value() = "a value is missing here. Write a number, a name or a bracket";
    unclosed_bracket() = "this bracket is never closed. Add a ) after it";
    used_before_set(name) = "{name} is used before it is set. Set it on an earlier line";
    several_choices(names, option) =
        "any of {names} could be meant as {option}. Choose one as {option}";
    misspelt_name(name, meant) = "{name} is not a known name. Write {meant}, if that is meant";
    not_set(name) = "{name} has not been set. Set it on an earlier line";
    not_drawn(name) =
        "{name} has not been set. Draw it on an earlier line, as in {name} = uniform(0, 1)";
    unknown_function(name) =
        "{name} is not a function that a formula has. Write out what it does, or run the code and fit its points";
    not_numbers(name) = "{name} does not hold a number for each point";
    not_point_by_point(name) =
        "{name} works on all the points at once, and a formula on one at a time. Run the code, and fit its points";
    over_all_points(name, other) =
        "{name} works along an axis of all the points. For one of two numbers at each point, write {other}";
    no_loop(word) =
        "a formula has no {word}, since each line is worked out once for each point. Remove the loop if it does not make the data, or run the code and fit its points";
    no_branch(word) =
        "a formula has no {word}. Keep only the branch that is meant, or choose at each point with where(condition, a, b)";
    no_control(word) =
        "a formula has no {word}. Write the lines that make the points without it, or run the code and fit its points";
    plain_functions_only() =
        "a function needs a line of its own, a name and a fixed list of parameters, with no decorator. Write it as def f(a, b=1):";
    recursive(name) = "{name} calls itself, which a formula cannot do. Write its steps out";
    expands_too_far(most) =
        "with each call written out, this formula has more than {most} parts. Use fewer calls, or run the code and fit its points";
    missing_argument(name, parameter) =
        "{name} needs a value for {parameter}. Give it one in a call, or a default as in {parameter}=1000";
    several_generators(one, other) =
        "either {one} or {other} could make the points. Call the one that is meant, as in x, y = {one}()";
    several_pairs(pairs) = "the data could be any of {pairs}. Choose x and t";
    no_frames() =
        "a formula cannot work out or change a column of a data frame or a list. Make it a variable of its own first, as in y = 10*x + noise";
    may_change(name) =
        "{name} may change a variable in place, and a formula cannot tell how. Write what it does as an assignment, or remove the line if it changes none";
    no_return(name) = "{name} returns no value. End it with one, as in return(y)";
    single_condition() =
        "with one condition, ifelse gives one number for all the points. Write only the branch that is meant";
    exclusive_or() =
        "between whole numbers or conditions, Python's ^ is an exclusive or. Write ** for a power, or != for one condition but not both";
    sum_of_conditions() =
        "NumPy and PyTorch read + between two conditions as or. Write | for that, or 1*(a) + (b) to count them";
    bitwise(sign) =
        "on numbers, Python's {sign} works bit by bit. Use it on conditions in brackets, as in (a > 0) & (k % 2 == 1)";
    decimal_comma() =
        "this looks like a decimal comma. Write a point, as in 0.05, or put a space after the comma if it parts two values";
    choice_or_size() =
        "choice(a, n) is one of two values in a formula, but n draws below a in NumPy. Write np.random.choice(a, n), or np.random.choice([a, b], n)";
    unknown_type(name) = "{name} is not a type that a formula knows. Write float, int or bool";
    repeated_seed() =
        "this seed has been used before, so the next draws would repeat earlier ones. Remove it, or use the earlier variable";
    no_slices() =
        "a formula cannot pick out some of the points. Leave a split or a shuffle out. To change only some, write where(condition, a, b)";
    no_lists() =
        "a list can only hold plain numbers, to choose from or to index. If this is one number, write its decimals with a point";
    several_columns() =
        "this shape has several columns. Give each column a variable of its own, such as x1 and x2";
    other_sizes(one, other) = "arrays of {one} and of {other} points meet here. Give them one size";
    other_counts(names, values) = "there are {names} names here, and {values} value(s) for them";
    no_size() = "this array has been given no size. Write the number of points";
    empty_range() = "a range needs plain numbers, and a step that leads from its start to its end";
    single_draw() =
        "with no size, this draws one number for all the points. Write that number, or give it a size for a new draw at each point";
    changed_in_place(name) = "this changes {name} in place. Write it as an assignment to {name}";
    shared_array(name, other) =
        "{name} and {other} may be one array, so that this changes both. Write it with a plain =, as in {name} = {name} + 1, and the same for {other} if that is meant";
    chained_comparison() =
        "a < b < c means one thing in Python and another in R. Write (a < b) & (b < c)";
    ambiguous_power() = "a^b c can be read in two ways without a space. Write a^(b*c) or a^b*c";
    impossible_draw() =
        "at some points this draw has an impossible argument: a negative SD, rate or shape, or a chance above 1";
    function_usage(usage) = "this function is written as {usage}";
    not_a_number(text) = "{text} is not a number. Write one such as 0.25";
    unknown_sign(sign) =
        "{sign} has no meaning here. Use numbers, names, functions and + - * / ^";

    // Reading a table
    empty_table() = "it is empty";
    only_a_header() = "it has only a header, and no column of numbers under it";
    no_numeric_column() = "it has no column of numbers";
    table_is_json() = "it is JSON. Save it as CSV";
    nul_byte(line) =
        "line {line} has a NUL byte, as a damaged file or one in UTF-16 has. Save it as UTF-8";
    garbled_cell(line, cell) =
        "on line {line} the cell {cell} is garbled, because the file has another encoding. Save it as UTF-8";
    unclosed_quote(line) = "the quote that opens on line {line} is never closed";
    more_cells_than_names(header, names, line, cells) =
        "line {header} has {names} names, but line {line} has {cells} cells. Quote the numbers that hold a comma, or name every column";
    a_header() = "a header";
    a_row_of_data() = "a row of data";
    two_cells() = "two cells";
    one_decimal_number() = "one number with a decimal comma";
    as_long_as_the_first(rows) = "as long as the first, which has {rows} rows";
    rows_long(count) = "{count} rows long";
    columns_with_a_complete_row() = "columns that have at least one complete row";
    the_selection() = "The selection";

    // Fitting a table
    the_column(name) = "The column {name}";
    the_target(name) = "The target {name}";
    cell(column, row) = "{column} in row {row}";
    number_of_groups(column) = "The number of groups in {column}";
    the_only_column() = "the only column in use";
    the_only_useful_column(names) = "the only usable column, since {names} cannot help";
    predicted_from_another() =
        "predicted from another. Add a column that is no identifier, free text or constant";
    known_in_too_few(rows) = "known in too few rows ({rows})";
    known_in_at_least(rows) = "known in at least {rows}";
    present_with_nearest(nearest) = "given, even if only as null or an empty cell. The nearest name is {nearest}";
    present() = "given, even if only as null or an empty cell";
    named_twice() = "named twice";
    used_in_one_way() = "used in one way";
    dates_such_as(example) = "dates, such as {example}";
    text_such_as(example) = "text, such as {example}";
    numbers() = "numbers";
    constant_at(value) = "constant, at {value}";
    varying() = "something that varies";

    // What the TypeScript checks: arguments in JavaScript, and the element's attributes
    a_model() = "a Model, or a model file as an object";
    id_of_a_figure() = "the id of another figure on this page, which does not follow this one";
    id_of_an_unzip() = "left out, or the id of another unzip, since no other figure lowers σ";
    a_prediction() = "an object with weights, means and sigmas, and not a list or a promise";
    list_of_components(most) = "a flat list of 1 to {most} numbers, one for each component";
    numbers_long(count) = "{count} numbers long";
    as_long_as_the_weights(count) = "{count} long, like the first weights";
    fetch_from_file() =
        "a page that is opened from disk cannot fetch a file. Serve its folder, as python -m http.server \
         does, or put the table in a <script type=\"text/csv\"> inside the tag";
    request_failed() =
        "the request failed. Check the address, and that its server allows this origin (CORS)";
    server_answered(status) = "the server answered {status}";
    some_of(choices) = "none, or some of {choices}";
    a_range() = "two numbers, the lower first";
    strokes(most) = "at most {most} pairs of numbers in the plot";
    at_most_numbers(most) = "at most {most} numbers";
    decimal_points() = "numbers with decimal points, and spaces between them, such as 0.2 0.5";
    two_numbers() = "two numbers";
    two_numbers_near(across, x, up, y) = "two numbers, within {across} of {x} and {up} of {y}";
    mixture_by_hand(most) =
        "a positive weight, a centre and a positive width for each of up to {most} components";
    an_angle() = "an angle in degrees";
    angles_of_throws(most) = "at most {most} angles from 0 to 90";
    component_or_layer(layers) = "a component's number from 1, or one of {layers}";
    density_for_predict() = "density, to show predict";
    table_or_objects() = "a Table, or a list of objects";
    a_row() = "an object with a value under each column's name";
    a_cell() = "a number, a string, a boolean, a Date or null";
    a_list() = "a list";
    an_object() = "an object";
    numbers_or_rows() = "a list of numbers, or a list of rows";
    some_numbers() = "at least one number";
    as_long_as_the_first_row(width, field) = "{width} long, like {field}[0]";
    pairs_of_ends() = "a list with a pair of ends for each target, such as [[0, 1]]";
    two_ends(target) =
        "the lowest and the highest value of target {target}, as in [[0, null]], where null is an \
         open end";
    ends_for_each_target() =
        "two ends for each target, with none for an open one, such as “0 none”";
    a_point() = "a number, or a list with one number for each dimension";
    object_with_x_and_t() = "an object with x and t";
    text_or_object() = "text or a parsed object. Read the file as UTF-8 text first";
    raw_bytes() = "a Buffer or other raw bytes";
    not_json(value) = "{value} is not JSON";
    some_rows() = "a list of at least one row";
    parts_of_a_mixture() = "an object with weights, means and covariances";
    text() = "text";
    a_string() = "a string";
    an_abort_signal() = "an AbortSignal";
}
