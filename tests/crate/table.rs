//! Tables as people save them. Every form must give the numbers of the clean file.

use mixture_density::{Error, Table, TableOptions};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::support::codes_of;

const CLEAN: [[f64; 3]; 2] = [[1234.5, -0.25, 3.0], [10.0, 2_000_000.75, 0.001]];

fn read(text: &str) -> Table {
    Table::read(text, TableOptions::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn refusal(text: &str) -> Error {
    Table::read(text, TableOptions::default()).expect_err(text)
}

fn names(table: &Table) -> Vec<&str> {
    table.columns().iter().map(|column| column.name()).collect()
}

fn numbers(table: &Table) -> Vec<Vec<f64>> {
    table.columns().iter().filter_map(|column| Some(column.values()?.to_vec())).collect()
}

#[test]
fn every_form_reads_as_the_clean_file() {
    for text in [
        "a,b\n1234.5,10\n-0.25,2000000.75\n3,0.001\n",
        "a, b\n1234.5, 10\n-0.25, 2000000.75\n3, 0.001",
        "a;b\n1234,5;10\n-0,25;2000000,75\n3;0,001\n",
        "a;b\n1234.5;10\n-0.25;2000000.75\n3;0.001\n",
        "a\tb\n1234,5\t10\n-0,25\t2000000,75\n3\t0,001\n",
        "      a           b\n 1234.5          10\n  -0.25  2000000.75\n      3       0.001\n",
        "a b\n1234,5 10\n-0,25 2000000,75\n3 0,001\n",
        "a\t\tb\n1234.5\t10\n-0.25\t\t2000000.75\n3\t\t\t0.001\n",
        "| a | b |\n|---|--:|\n| 1234.5 | 10 |\n| -0.25 | 2000000.75 |\n| 3 | 0.001 |\n",
        "a,b\n\"1,234.5\",10\n-0.25,\"2,000,000.75\"\n3,0.001\n",
        "a,b\n\"1234,5\",10\n\"-0,25\",\"2000000,75\"\n3,\"0,001\"\n",
        "a;b\n1.234,5;10\n-0,25;2.000.000,75\n3;0,001\n",
        "a;b\n1 234,5;10\n-0,25;2\u{202f}000\u{202f}000,75\n3;0,001\n",
        "a\tb\n1'234.5\t10\n-0.25\t20,00,000.75\n3\t0.001\n",
        "a,b\n1.2345E+03,1e1\n−.25,+2000000.75\n3.,1e−3\n",
        "a,b\n１２３４．５,10\n(0.25),2000000.75\n3,0.001\n",
        "a,b\n1234.5,10\n0.25-,2000000.75\n3,0.001\n",
        "a,b\n$1234.50,10\n-$0.25,2000000.75 €\n3,0.001\n",
        "a,b\n1234.5,10%\n-0.25,2000000.75 %\n3,0.001%\n",
        "\"a\",\"b\"\n\"1234.5\",\"10\"\n\"-0.25\",\"2000000.75\"\n\"3\",\"0.001\"\n",
        "\u{feff}a,b\r\n1234.5,10\r\n-0.25,2000000.75\r\n3,0.001\r\n",
        "a,b\r1234.5,10\r-0.25,2000000.75\r3,0.001\r",
        "Survey 2020\n\na,b\n1234.5,10\n-0.25,2000000.75\n3,0.001\n",
        "Survey, second wave\nYear,2020\na,b\n1234.5,10\n-0.25,2000000.75\n3,0.001\n",
        "Survey;\n;\na;b\n1234,5;10\n-0,25;2000000,75\n3;0,001\n",
        "# by \"me, 2020\n# 1,2\na,b\n1234.5,10\n# check\n-0.25,2000000.75\n3,0.001\n",
        "# a b\n1234.5 10\n-0.25 2000000.75\n3 0.001\n",
        "sep=;\na;b\n1234,5;10\n-0,25;2000000,75\n3;0,001\n",
        "\n\na,b,\n1234.5,10,\n,,\n\n-0.25,2000000.75,\n  \n3,0.001,\n\n",
        "a,b\n1234.5,10,,\n-0.25,2000000.75\n3,0.001,\n",
        ",a,b\n,1234.5,10\n,-0.25,2000000.75\n,3,0.001\n",
    ] {
        let table = read(text);
        assert_eq!(names(&table), ["a", "b"], "{text:?}");
        assert_eq!(numbers(&table), CLEAN, "{text:?}");
        let has_title = text.starts_with("Survey") || text.starts_with("# by");
        assert_eq!(codes_of(table.notices()), ["title-rows"][..usize::from(has_title)], "{text:?}");
    }
}

#[test]
fn names_are_kept_and_made_unique() {
    let rows = "1234.5,10\n-0.25,2000000.75\n3,0.001";
    for (header, expected) in [
        ("", ["column 1", "column 2"]),
        ("a,a\n", ["a", "a 2"]),
        ("温度,Größe\n", ["温度", "Größe"]),
        ("\"a, \"\"b\"\"\",\"two\nlines\"\n", ["a, \"b\"", "two lines"]),
        ("mass,length\nkg,m\n", ["mass (kg)", "length (m)"]),
        (",b\n", ["column 1", "b"]),
    ] {
        let table = read(&format!("{header}{rows}"));
        assert_eq!(
            (names(&table), numbers(&table)),
            (expected.to_vec(), CLEAN.map(Vec::from).to_vec())
        );
    }
    assert_eq!(names(&read("body mass   wing span\n1.5   2\n3   4\n")), ["body mass", "wing span"]);
    assert_eq!(read("Gr\u{fffd}\u{fffd}e,b\n1,2\n").notices()[0].code, "garbled-name");
}

#[test]
fn numbers_are_read_exactly() {
    for value in [0.1 + 0.2, 1e-300, 1e150, 123_456_789.123_456_79, 5e-324, -0.000_012_5, 100.0] {
        assert_eq!(numbers(&read(&format!("a,b\n{value},{value:e}"))), [[value], [value]]);
    }
}

#[test]
fn missing_cells_and_stray_words_are_reported_with_their_lines() {
    for missing in ["", "NA", "n/a", "NaN", "null", "#N/A", "None", "?", "-"] {
        let table = read(&format!("a,b\r\n1,2\r\n\r\n{missing},4\r\n5,6\r\n"));
        assert_eq!(table.select(&["a"], &["b"]).unwrap().t().column(0).to_vec(), [2.0, 6.0]);
        assert!(
            table.notices()[0].code == "missing-values"
                && table.notices()[0].message.contains("line 4.")
        );
    }
    let table = read("a,b\n1,2\n3,oops\n5,6,7\n8,9\n10,11\nSource: me\n");
    let found: Vec<(&str, bool)> = (table.notices().iter().zip(["line 4.", "line 7.", "line 3."]))
        .map(|(notice, line)| (notice.code.as_str(), notice.message.contains(line)))
        .collect();
    assert_eq!(found, [("ragged-rows", true), ("text-rows", true), ("stray-text", true)]);
    assert_eq!(table.row_count(), 4);
    let table = read("site,a\nNorth,1\nSouth,2\nTotal,3\n");
    assert_eq!((table.row_count(), table.notices()[0].code.as_str()), (2, "text-rows"));
}

#[test]
fn dates_and_words_are_text() {
    let table = read(
        "day,when,time,kind,n\n2020-01-31,31.01.2020,10:30,\"a, 1\",1\n2020-02-01,01/02/2020,11:00,b,2\n",
    );
    assert_eq!((table.columns().len(), numbers(&table)), (5, vec![vec![1.0, 2.0]]));
    assert!(
        table.select(&["day"], &["n"]).unwrap_err().to_string().contains("a column of numbers: n")
    );
}

#[test]
fn row_numbers_are_never_suggested() {
    assert_eq!(read("rownames,a,b\n1,5,2\n2,3,9\n3,8,4").suggestion(), (vec!["a"], Some("b")));
    assert_eq!(read(",a,b,same\n0,5,2,1\n1,3,9,1\n2,8,4,1").suggestion(), (vec!["a"], Some("b")));
    assert_eq!(read("ID,a\n101,5\n103,3\n107,8").suggestion(), (vec![], Some("a")));
    assert_eq!(
        read("\"a\" \"b\"\n\"1\" 5 2\n\"2\" 3 9\n\"3\" 8 4").suggestion(),
        (vec!["a"], Some("b"))
    );
    assert_eq!(read("day,height\n1,5\n2,6\n3,8").suggestion(), (vec!["day"], Some("height")));
}

#[test]
fn ambiguity_is_named_and_an_option_settles_it() {
    let text = "a;b\n7;8\n1,234;5\n";
    let message = refusal(text).to_string();
    assert!(
        message.contains("Line 3")
            && message.contains("1234 or 1.234")
            && message.contains("decimal")
    );
    for (mark, value) in [('.', 1234.0), (',', 1.234)] {
        let table =
            Table::read(text, TableOptions { decimal: Some(mark), ..Default::default() }).unwrap();
        assert_eq!(numbers(&table)[0], [7.0, value]);
    }
    assert!(matches!(
        refusal("mass\n1,5\n2,25\n"),
        Error::AmbiguousTable { option: "delimiter", .. }
    ));
    let text = "time,1,2\n0.5,3,4\n0.6,5,6\n";
    assert!(matches!(refusal(text), Error::AmbiguousTable { option: "header", .. }));
    let with = |header| {
        Table::read(text, TableOptions { header: Some(header), ..Default::default() })
            .unwrap()
            .row_count()
    };
    assert_eq!([with(true), with(false)], [2, 3]);
}

#[test]
fn what_is_no_table_is_refused_with_its_cause() {
    assert!(refusal("PK\u{3}\u{4}\u{14}").to_string().contains("Save it as CSV"));
    assert!(refusal(" \n").to_string().contains("empty"));
    assert!(refusal("a,b\nyes,no\n").to_string().contains("no column of numbers"));
    assert!(refusal("a,b\n1,2\n3,4\n\"5,6\n7,8\n").to_string().contains("line 4 is never closed"));
    assert!(refusal(&"1,".repeat(1002)).to_string().contains("Too many columns"));
    assert!(refusal(&"1,2\n".repeat(1_000_001)).to_string().contains("Too many rows"));
    assert_eq!(read(&format!("{0}\n{0}\n", "1,".repeat(1000))).columns().len(), 1000);
}

#[test]
fn the_header_is_found_among_rows_that_look_like_it() {
    for (text, expected, rows) in [
        ("name,y\nA,#DIV/0!\nB,3\nC,4", &["name", "y"][..], 2),
        ("name,a,b\nAnn,absent,absent\nBo,3,4\nCy,5,9", &["name", "a", "b"], 2),
        ("Survey, second wave\nname,y\nB,3\nC,4", &["name", "y"], 2),
        ("mpg,wt\n\"Mazda\",21,2.6\n\"Datsun\",22.8,2.3", &["column 1", "mpg", "wt"], 2),
        ("   a  b\n5  1.5  2\n7  2.5  3\n", &["column 1", "a", "b"], 2),
        ("country,2019,2020\nA,1.5,2\nB,2.5,3", &["country", "2019", "2020"], 2),
        (",0,1\n0,1.5,2\n1,2.5,3", &["column 1", "0", "1"], 2),
        ("Body mass (g) Flipper (mm)\n3750 181\n3800 186", &["column 1", "column 2"], 2),
        ("身高，体重\n170，60\n180，80", &["身高", "体重"], 2),
    ] {
        let table = read(text);
        let complete = (0..table.row_count())
            .filter(|&n| numbers(&table).iter().all(|column| column[n].is_finite()));
        assert_eq!((names(&table), complete.count()), (expected.to_vec(), rows), "{text:?}");
    }
    assert_eq!(read("colour,x\n#ff0000,1\nred,2\nblue,3").row_count(), 3);
    assert_eq!(read("u,x\n#7,1\n8,2\n9,3").notices()[0].code, "comment-rows");
    for text in ["price,area\n1,200,55\n950,40\n1,500,70\n2,100,90", "x,y\n1,5,2,5\n2,5,3,1"] {
        assert!(refusal(text).to_string().contains("line 1 has 2 names"), "{text:?}");
    }
}

#[test]
fn stray_quotes_that_take_in_rows_are_reported() {
    for text in [
        "x,t,place\n1,2,Leeds\n3,4,\"\n5,6,\"\n7,8,York\n",
        "place;x;t\r\nLeeds;1;2\r\n\"Hull;3;4\r\n\r\n\"Bath;5;6\r\nYork;7;8",
    ] {
        let table = read(text);
        let notice = &table.notices()[0];
        assert_eq!(notice.code, "joined-rows");
        assert!(notice.message.contains("line 3."), "{}", notice.message);
    }
    let address = read("x,t,place\n1,2,\"4 Mill Lane,\nLeeds, LS1\"\n3,4,York\n");
    assert_eq!((address.row_count(), address.notices().len()), (2, 0));
}
