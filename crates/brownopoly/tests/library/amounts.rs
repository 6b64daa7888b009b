//! Amounts of money as people write them in a board's spreadsheet.

use crate::assert_mentions;
use crate::import::{import, json_of};

/// What a square collects, in a sheet with this delimiter in which other squares have `others`.
fn read(text: &str, delimiter: char, others: &[&str]) -> brownopoly::Result<i64> {
    let rows = [&text].into_iter().chain(others).map(|it| format!("A{delimiter}\"{it}\"\n"));
    let rules = import(format!("name{delimiter}collect\nGo\n{}", String::from_iter(rows)), None)?;
    Ok(json_of(&rules)["squares"][1]["collect"].as_i64().unwrap())
}

#[test]
fn a_number_that_can_be_read_in_one_way_needs_no_others() {
    let forms =
        "1200|+1200|1 200|1'200|1_200|1200.0|1200,000|1,200.00|1.200,00|1200,-|1.2e3|1,2E+03";
    for form in forms.split('|') {
        assert_eq!(read(form, '\t', &[]).expect(form), 1200, "{form}");
    }
    assert_eq!(read("12,34,567", ',', &[]).unwrap(), 1_234_567);
}

#[test]
fn any_sign_or_unit_may_stand_beside_an_amount() {
    let forms = "1 200,00 €|$1200|£ 1,200.00|1200 USD|Ł1200|M1200|₩1200|1200円|R$ 1200|1200 zł|Fr. 1200.–|\
                 1200 kr.|1200 credits|1200gp|Rs. 1200/-|1200 руб.|1200 🪙|US$1200|1200:-";
    for form in forms.split('|') {
        assert_eq!(read(form, ';', &[]).expect(form), 1200, "{form}");
    }
    assert_eq!(read("5 coins", ';', &["1 coin", "7"]).unwrap(), 5);
    assert_mentions(read("5 gold", ';', &["7 silver"]).unwrap_err(), &[":4:3", "another unit"]);
}

#[test]
fn the_other_numbers_decide_between_thousands_and_decimals() {
    assert_eq!(read("2.000", ',', &["1.000.000"]).unwrap(), 2000);
    assert_eq!(read("2.000", ',', &["60,00"]).unwrap(), 2000);
    assert_eq!(read("2.000", ';', &["1500"]).unwrap(), 2000);
    assert_eq!(read("2,000", ',', &["1,200"]).unwrap(), 2000);
    assert_eq!(read("2,000", '\t', &["60.00"]).unwrap(), 2000);
    assert_mentions(read("2,000", '\t', &["60"]).unwrap_err(), &["`2,000` is ambiguous"]);
    assert_eq!(read("2.000", ';', &["1500.000", "60"]).unwrap(), 2);
    for others in [&[][..], &["60.000"], &["1500", "60"], &["1.5", "1.000.000"]] {
        assert_mentions(read("2.000", '\t', others).unwrap_err(), &["`2.000` is ambiguous"]);
    }
}

#[test]
fn what_is_not_plainly_a_whole_amount_is_refused() {
    let forms = "1.5|0.600|1,20,0|2 10|1.2M|2M|600k|3 million|60万|50p|50¢|$.50|10%|6O|l00|1e15|--3|3-|9e|\
                 1½|~80|80?|2 or 3|50 per house|25 each|4x";
    for form in forms.split('|') {
        assert_mentions(read(form, ';', &["60"]).expect_err(form), &["town.csv:3:3"]);
    }
    assert_mentions(read("99999999999999999999", ';', &[]).unwrap_err(), &["too large"]);
}

#[test]
fn a_column_of_negative_costs_is_read_without_its_signs() {
    let prices = |first: &str, second: &str| {
        let rules =
            import(format!("name;group;price;rent\nGo\nA;a;{first};5\nB;a;{second};7"), None)?;
        brownopoly::Result::<_>::Ok(
            [1, 2].map(|at| json_of(&rules)["squares"][at]["price"].clone()),
        )
    };
    assert_eq!(prices("-$1.234.567", "−80").unwrap(), [1_234_567, 80]);
    assert_eq!(prices("($60.00)", "$(80)").unwrap(), [60, 80]);
    assert_mentions(prices("60", "-80").unwrap_err(), &["town.csv:4:5", "a whole number from 0"]);
}
