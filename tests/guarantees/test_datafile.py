import gzip
import io

import numpy as np
import openpyxl
import pytest

from checks import read_table

VALUES = [[1.5, -2.0, 1030.25], [0.25, 4.0, 6.0], [7.0, 0.5, -9.125]]
BODY = "1.5,-2,1030.25\n0.25,4,6\n7,0.5,-9.125\n"
CLEAN = "a,b,c\n" + BODY


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def prefixed(labels):
    return "".join(f"{label},{line}\n" for label, line in zip(labels, CLEAN.splitlines(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ",").replace("1030", "1.030"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ",\t"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("-", "−").replace("1030.25", '"1,030.25"').replace("0.5", "5E-1"),
        "Trial results, 2024\n\n" + CLEAN,
        "Trial results,,\nExported,2024,\n" + CLEAN + "Source: the lab\n",
        "# " + CLEAN,
        "a,b,c\n(kg),(m),(s)\n" + BODY,
        prefixed(["", 0, 1, 2]),
        prefixed(["day", "2024-01-02", "2024-01-03", "2024-01-04"]),
        prefixed(['""', '"x"', '"y"', '"z"']),
        prefixed(["", 1, 2, 3])[1:],
        prefixed(["day", "1.2.2024", "02.02.2024", "03.02.2024"]),
        prefixed(["name", "x", "y", "z"]) + "Source: the lab,,,\n",
        "Trial, site A, spring\n\n" + CLEAN,
        '"a" "b" "c"\n"7" 1.5 -2 1030.25\n"12" 0.25 4 6\n"3" 7 0.5 -9.125\n',
        '"a" "b" "c"\n"Mazda RX4" 1.5 -2 1030.25\n"Fiat 128" 0.25 4 6\n"Valiant" 7 0.5 -9.125\n',
    ],
)
def test_files_as_people_save_them(read, text):
    table = read(text)
    assert table.values.tolist() == VALUES
    assert table.names == ("a", "b", "c")


@pytest.mark.parametrize(
    "text", [BODY, "\ufeff" + BODY, "A title\n" + BODY, prefixed(["", 0, 1, 2]).replace("a,b,c", "0,1,2")]
)
def test_no_row_is_lost_without_names(read, text):
    assert read(text).values.tolist() == VALUES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of numbers"),
        ("a,b\n", "no rows of numbers"),
        (CLEAN.replace("4", ""), r"column 2 \('b'\), line 3 is empty"),
        (CLEAN.replace("1.5", ""), "line 2 is empty"),
        (BODY.replace("1.5", ""), "line 1 is empty"),
        (BODY.replace("1.5", "NA"), "line 1 holds 'NA'"),
        ("a,b,c\nNA,NA,NA\n" + BODY, "line 2 holds 'NA'"),
        (CLEAN + "NA,NA,NA\n", "line 5 holds 'NA'"),
        ('a\n1.5\n""\n2.5\n', "line 3 is empty"),
        (CLEAN.replace("4", "inf"), "not a finite number"),
        (CLEAN.replace("4", "1e999"), "not a finite number"),
        (CLEAN.replace("4", "4_0"), "holds '4_0'"),
        (CLEAN.replace(",6", ""), "line 3 has 2 cells"),
        (CLEAN.replace(",1030.25", ""), "line 2 has 2 cells"),
        (CLEAN.replace("0.25,4", "0,25,4"), "line 3 has 4 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "may be decimal marks"),
        ("a,b\n1,5.5,2\n4,2.5,7\n", "line 1 has 2 cells"),
        (prefixed(["share", "5%", "7%", "9%"]), "holds '5%'.*--drop share"),
        (prefixed(["smoker", "TRUE", "FALSE", "TRUE"]), "holds 'TRUE'"),
        ("a\tb\n1.200\t2\n17\t7\n", "--decimal"),
        (prefixed(["patient_id", 17, 4, 99]), "looks like an index"),
        (prefixed(["t", 1, 2, 3]), "looks like an index"),
        ("0,1,2\n" + BODY, "--header or --no-header"),
        ("x,2020,2021\n" + BODY, "--header or --no-header"),
        ("a\tb\n1,234\t2\n5\t7\n", "--decimal"),
        ("a;b\n1.234;2\n5;7\n", "--decimal"),
        ("a;b\n1.5;2,5\n", "decimal mark changes"),
        ("a\n1,5\n2,25\n", "--decimal"),
        ("1,05\n2,25\n", "--decimal"),
        (prefixed(["", "x", "y", "Total"]), "labelled 'Total'"),
        (CLEAN.encode("utf-16"), "not UTF-8.*--encoding"),
        ("name,a,b\nann,NA,NA\nbob,NA,NA\ncy,3.5,4.5\ndi,1.5,2\n", "line 2 holds 'NA'"),
        ("ann,NA,NA\ncy,3.5,4.5\ndi,1.5,2\n", "line 1 holds 'NA'"),
        ("name,a,b\nann,low,high\ncy,3.5,4.5\ndi,1.5,2\n", "line 1 and line 2 could each be the header"),
        ("ann,absent,absent\ncy,3.5,4.5\ndi,1.5,2\n", "--header or --no-header"),
        ("<0.1,<0.5\n3.5,4.5\n1.5,2\n", "--header or --no-header"),
        ("name,a,b\ns4,,\ns1,3.5,4.5\ns2,1.5,2\n", "line 2 is empty"),
        ("s4,,\ns1,3.5,4.5\ns2,1.5,2\n", "line 1 is empty"),
        ("name,a,b\ns1,3.5,4.5\ns2,1.5,2\ns4,,\n", "line 4 is empty"),
        ("name,a,b\ns1,3.5,4.5\ns2,1.5,2\ns4\n", "line 4 has 1 cells"),
        ("name,a,b\nOhio,3.5,4.5\nIowa,1.5,2\nNew York,,\n", "line 4 is empty"),
        ("name,a,b\ns1,3.5,4.5\ns2,1.5,2\ns4,NA,NA\n", "line 4 holds 'NA'"),
        ('"a\nb",c\n1.5,2\n3,x\n4,5\n', "line 4 holds 'x'"),
        (CLEAN.replace("0.25,4", '"0.25,4'), "line 3 cannot be split"),
        *[(prefixed([name, 73557, 20318, 41190]), "looks like an index") for name in ("PatientID", "SEQN", "hhid")],
    ],
)
def test_doubtful_files_are_refused_with_the_cause(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_options_settle_the_doubt(read):
    assert read("0,1,2\n" + BODY, header=True).values.tolist() == VALUES
    assert read("0,1,2\n" + BODY, header=False).values.tolist() == [[0, 1, 2], *VALUES]
    assert read("a\n1,5\n2,25\n", decimal=",").values.tolist() == [[1.5], [2.25]]
    assert read("a\tb\n1,234\t2\n", decimal=".").values.tolist() == [[1234, 2]]
    assert read(prefixed(["name", "x", "", "3"]), drop=["name"]).values.tolist() == VALUES
    assert read(prefixed(["t", 1, 2, 3]), columns=["c,1-2"]).names == ("c", "t", "a")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"drop": ["bb"]}, "did you mean 'b'"),
        ({"columns": ["4"]}, "numbered 1 to 3"),
        ({"drop": ["1-3"]}, "no column is left"),
    ],
)
def test_bad_column_choices(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


def test_the_description_says_what_was_left_out(read):
    description = read("Title\n" + prefixed(["", 0, 1, 2]), drop=["b"]).describe()
    for fact in ("3 rows and 2 columns", "a, c", "skipped the text on line 1", "unnamed index"):
        assert fact in description
    assert "left out column 1 ('name'), which is text" in read(prefixed(["name", "x", "", "z"])).describe()


def test_more_options_settle_the_doubt(read):
    table = read("Site,of,trial\n" + CLEAN + "NA,1,2\nTotal,3,4\n", skip=["1,6-7"])
    assert table.values.tolist() == VALUES
    assert "skipped lines 1, 6, 7, as asked" in table.notes
    assert read(CLEAN.replace(",", ":"), separator=":").values.tolist() == VALUES
    for encoding in ("cp1252", "utf-16"):
        assert read(CLEAN.replace("a", "é").encode(encoding), encoding=encoding).names == ("é", "b", "c")


def test_the_response_is_set_apart(read):
    table = read(CLEAN, response="b", columns=["1-3"])
    assert (table.names, table.response.tolist()) == (("a", "c"), [-2, 4, 0.5])
    with pytest.raises(ValueError, match="those of the response"):
        read("a,b,y\n1.5,2,2\n3,7,7\n", response="y")


def as_text(values, style):
    return "".join(",".join(style % value for value in row) + "\n" for row in values)


@pytest.mark.parametrize(("style", "mean"), [("%.6f", 0), ("%.2f", 0), ("%.17g", 5), ("%.3g", 500), ("%d", 50)])
def test_a_header_of_numbers_is_asked_about_where_the_rest_shows_it(read, style, mean):
    with pytest.raises(ValueError, match="--header or --no-header"):
        read("0.01,0.1,1.5,10.5\n" + as_text(np.random.default_rng(0).normal(mean, 2, (20, 4)), style))


def test_an_ordinary_first_row_is_seldom_asked_about(read):
    rng, questions = np.random.default_rng(0), 0
    for trial in range(300):
        values = rng.standard_t(3, (rng.integers(2, 40), rng.integers(1, 12)))
        try:
            assert read(as_text(values, ["%.3f", "%.3g", "%.17g"][trial % 3])).values.shape == values.shape
        except ValueError:
            questions += 1
    assert questions <= 2


def test_large_whole_numbers_are_data_unless_they_are_packed_like_codes(read):
    rng = np.random.default_rng(0)
    incomes, codes = rng.choice(np.arange(20_000, 90_000), 30, False), 73_500 + rng.choice(90, 30, False)
    assert read("income,x\n" + as_text(np.c_[incomes, rng.random(30)], "%g")).names == ("income", "x")
    with pytest.raises(ValueError, match="looks like an index"):
        read("x,who\n" + as_text(np.c_[rng.random(30), codes], "%g"))


def test_gzip_and_standard_input(tmp_path, monkeypatch):
    path = tmp_path / "data.csv.gz"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    assert read_table(path).values.tolist() == VALUES
    for damaged in (path.read_bytes()[:-9], CLEAN.encode()):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="not a complete compressed file"):
            read_table(path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read_table("-").values.tolist() == VALUES


def test_workbooks(tmp_path):
    path, book = tmp_path / "data.xlsx", openpyxl.Workbook()
    for row in [[], [None, "Results"], [None, "a", "b", "c"], *([None, *row] for row in VALUES)]:
        book.active.append(row)
    other = book.create_sheet("other")
    book.create_sheet("Read me", 0).append(["Collected by the lab"])
    book.save(path)
    table = read_table(path)
    assert (table.names, table.values.tolist()) == (("a", "b", "c"), VALUES)
    assert "the header is line 3" in table.notes
    for row in [["a", "b"], [1, 2.5], [True, 3.5]]:
        other.append(row)
    book.save(path)
    with pytest.raises(ValueError, match="choose one with --sheet"):
        read_table(path)
    with pytest.raises(ValueError, match="line 3 holds 'True'"):
        read_table(path, sheet="other")
    path.write_text(CLEAN)
    with pytest.raises(ValueError, match="not a readable workbook"):
        read_table(path)


def test_npy(tmp_path):
    path = tmp_path / "data.npy"
    np.save(path, np.asfortranarray(VALUES, dtype=np.float32))
    assert read_table(path).values.tolist() == VALUES
    path.write_bytes(path.read_bytes()[:-4])
    with pytest.raises(ValueError, match="not a complete"):
        read_table(path)
    for array, message in [([[1, np.nan]], "row 1 is nan"), ([[1j]], "real numbers"), ([[None]], "array of numbers")]:
        np.save(path, array)
        with pytest.raises(ValueError, match=message):
            read_table(path)


def test_a_real_file(shared_data):
    table = read_table(shared_data / "eyedata.csv", drop=["y"])
    np.testing.assert_array_equal(
        table.values, np.loadtxt(shared_data / "eyedata.csv", delimiter=",", skiprows=1)[:, 1:]
    )
