//! The sentences of the errors that the TypeScript raises, each under its code. The crate raises the first few too.

catalogue! {
    invalid_data(field, value, expected) = "{field} is {value}, but it must be {expected}.";
    invalid_argument(field, value, expected) = "{field} is {value}, but it must be {expected}.";
    invalid_option(field, value, expected) =
        "The option {field} is {value}, but it must be {expected}.";
    invalid_attribute(field, value, expected) =
        "The attribute {field} is {value}, but it must be {expected}.";
    invalid_model(reason) = "This is not a usable model file: {reason}. Save the model again.";
    unknown_attribute(field, nearest) =
        "There is no attribute “{field}”, so it has no effect. Did you mean “{nearest}”?";
    foreign_attribute(field) =
        "There is no attribute “{field}”, so it has no effect. If it is for a script of your own, \
         call it data-{field}.";
    size_attribute(field) =
        "The attribute {field} has no effect. Give the size in CSS, as in style=\"max-{field}: \
         600px\".";
    misplaced_attribute(field, figure, figures) =
        "The attribute {field} has no effect on the figure {figure}. It is for: {figures}.";
    missing_slice(value, count) =
        "The attribute active-slice is {value}, but the last slice is number {count}.";
    other_columns(model, data) =
        "The model is shown without the data, since it is for {model}, and the data has {data}. \
         Give both the same columns, under the same names.";
    unused_attribute(field) =
        "The attribute {field} names a column, but there is no table, so this is an example. Give \
         one in src or in a <script type=\"text/csv\"> child. To name an example's axis, use \
         {field}-names.";
    unused_noise() =
        "The attribute noise has no effect on a formula. Write the noise into it, as in + \
         normal(0, 0.1).";
    followed_attribute(field) =
        "The attribute {field} has no effect on a figure that follows another. Set it on that \
         one.";
    unpinned_note() =
        "A note is not shown. It needs slot=\"note\", and numbers in data-x and data-t.";
    missing_figure(id) =
        "This link is for “{id}”, but no <mixture-density> has that id. Put the figure's id in the \
         link's attribute for.";
    no_picture() =
        "This figure has no picture. Put it in the page, and mend any error that it shows.";
    no_network() =
        "This figure has no network with data to save. Give it data, take away predict, and mend \
         any error that it shows.";
    unread_script(kind) =
        "The script inside has the type “{kind}”, so it is not read, and this is an example. A \
         table needs type=\"text/csv\", and a model file needs the attribute data-model.";
    model_attribute() =
        "The attribute model has no effect. Set the property model, or put the model file in a \
         <script type=\"application/json\" data-model> child.";
    predict_failed(call, reason) = "{call} threw an error: {reason}";
    src_failed(src, reason) = "The table {src} could not be loaded: {reason}.";
    no_columns(columns) =
        "A fit needs an input and a target. Name them with x and t, from: {columns}.";
    wasm_forbidden() =
        "This page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its \
         script-src.";
    wasm_unsupported() =
        "This needs WebAssembly with SIMD, as in Chrome 111, Firefox 119, Safari 16.4 or later.";
    not_initialised() = "mixture-density has not started yet. Await init() first.";
    disposed() = "This trainer has been disposed of. Make a new one.";
    out_of_memory() = "WebAssembly ran out of memory. Use less data, or a smaller network.";
    internal(panic) = "This is a fault in mixture-density: it {panic}";
}
