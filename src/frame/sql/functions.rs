//! The functions that are known to come out right, and how each is put to polars.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{CaseWhen, Expr, Function, FunctionArg, FunctionArgExpr, FunctionArguments};

use super::aggregates::{self, is_aggregate};
use super::expression::Rows;
use super::names::shown;
use super::types::Kind;
use super::value::{Step, TIME, Value, step};
use crate::text::wording::unknown;

/// The names of a function, its operands, and the step that it is, in which `@` is its name.
///
/// An operand is `t`ext, an `i`nteger, a `p`osition, a `w`idth, a `n`umber, a number made
/// a `f`loat, a `d`ate or time, a `l`ist, `a`nything, or anything made a `s`tring. A capital letter
/// stands for a constant.
pub(super) type Signature = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const FUNCTIONS: &[Signature] = &[
    ("is null", "a", "$1 IS NULL"),
    ("ceil,ceiling,floor,sign,trunc,truncate", "n", "@($1)"),
    ("trunc,truncate", "nI", "@($1, #2)"),
    ("sqrt,cbrt,exp,ln,log2,log10,log1p,degrees,radians", "f", "@($1)"),
    ("sin,cos,tan,cot,asin,acos,atan,sind,cosd,tand,cotd,asind,acosd,atand", "f", "@($1)"),
    ("pow,power,atan2,atan2d", "ff", "@($1, $2)"),
    ("log", "f", "log10($1)"),
    ("log", "ff", "ln($2) / ln($1)"),
    ("bit_not,bitnot", "i", "@($1)"),

    ("||", "ss", "$1 || $2"),
    ("like,ilike,~,~*,!~,!~*,~~,~~*,!~~,!~~*", "tT", "$1 @ #2"),
    ("regexp_like", "tT", "@($1, #2)"),
    ("regexp_like", "tTT", "@($1, #2, #3)"),
    ("lower,upper,reverse,normalize,length,char_length,character_length,octet_length,bit_length", "t", "@($1)"),
    ("starts_with,ends_with,ltrim,rtrim,string_to_array", "tt", "@($1, $2)"),
    ("^@", "tt", "starts_with($1, $2)"),
    ("ltrim,rtrim", "t", "@($1, ' ')"),
    ("trim", "t", "ltrim(rtrim($1, ' '), ' ')"),
    ("trim", "tt", "ltrim(rtrim($1, $2), $2)"),
    ("left", "ti", "CASE WHEN $2 IS NOT NULL THEN left($1, $2) END"),
    // Polars' own goes wrong when the text is the shorter.
    ("right", "ti", "CASE WHEN $2 IS NOT NULL THEN reverse(left(reverse($1), $2)) END"),
    ("lpad,rpad", "tw", "@($1, $2)"),
    ("lpad,rpad", "twT", "@($1, $2, #3)"),
    ("substr", "tp", "substr($1, $2, length($1) + 1)"),
    ("substr", "tpp", "CASE WHEN $3 IS NOT NULL THEN substr($1, $2, $3) END"),
    ("replace", "tTt", "CASE WHEN #2 = '' THEN $1 ELSE replace($1, #2, $3) END"),
    ("split_part", "tti", "CASE WHEN $2 IS NOT NULL AND $3 IS NOT NULL THEN split_part($1, $2, $3) END"),
    // Polars' own takes a pattern, counts bytes, and gives 0 for null.
    ("strpos", "tt", "CASE WHEN $2 = '' AND $1 IS NOT NULL THEN 1 WHEN $2 IS NOT NULL THEN (length(split_part($1, $2, 1)) + 1) % (length($1) + 1) END"),

    ("strftime", "dT", "strftime($1, #2)"),
    ("strptime,date,time,timestamp,datetime", "tT", "@($1, #2)"),
    ("time", "t", "time($1)"),
    ("date", "d", "CAST($1 AS DATE)"),
    ("timestamp,datetime", "d", "$1"),

    ("array_length,array_lower,array_upper,array_mean,array_reverse,array_unique", "l", "@($1)"),
    ("array_get", "li", "@($1, $2)"),
    ("array_contains", "la", "CASE WHEN $2 IS NOT NULL THEN @($1, $2) END"),
    ("array_to_string", "lT", "@($1, #2)"),
    ("array_to_string", "lTT", "@($1, #2, #3)"),
];

/// The widest that a text is padded to.
const WIDEST: i64 = 10_000;

const NORMAL_FORMS: [&str; 4] = ["NFC", "NFD", "NFKC", "NFKD"];

#[rustfmt::skip]
const DATE_PARTS: [&str; 19] = [
    "millennium", "century", "decade", "year", "isoyear", "quarter", "month", "week", "isoweek", "day",
    "dayofmonth", "doy", "dayofyear", "dow", "dayofweek", "isodow", "hour", "minute", "second",
];

pub(super) fn name(call: &Function) -> String {
    call.name.to_string().to_lowercase()
}

/// Quotes the form in `normalize(text, NFC)`, which the parser takes for a column.
pub(super) fn quote_keyword(call: &mut Function) {
    if name(call) == "normalize"
        && let FunctionArguments::List(list) = &mut call.args
        && let [_, FunctionArg::Unnamed(FunctionArgExpr::Expr(form))] = &mut list.args[..]
        && let Expr::Identifier(word) = form
    {
        *form = Expr::value(sqlparser::ast::Value::SingleQuotedString(word.value.clone()));
    }
}

/// A call's arguments, without the `*` of `count(*)`.
pub(super) fn arguments(call: &Function) -> Result<Vec<&Expr>> {
    let unsupported = || format!("`{}` is not supported", shown(call));
    let is_plain = call.within_group.is_empty()
        && call.null_treatment.is_none()
        && call.parameters == FunctionArguments::None;
    let (FunctionArguments::List(list), true) = (&call.args, is_plain) else {
        bail!(unsupported())
    };
    ensure!(
        is_aggregate(call)
            || call.filter.is_none()
                && list.clauses.is_empty()
                && list.duplicate_treatment.is_none(),
        unsupported()
    );
    match &list.args[..] {
        [FunctionArg::Unnamed(FunctionArgExpr::Wildcard)]
            if name(call) == "count" && list.duplicate_treatment.is_none() =>
        {
            Ok(Vec::new())
        }
        all => (all.iter())
            .map(|argument| match argument {
                FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => Ok(expr),
                _ => bail!(unsupported()),
            })
            .collect(),
    }
}

impl Rows<'_> {
    pub(super) fn function(&self, call: &Function) -> Result<Value> {
        let name = name(call);
        match (name.as_str(), &arguments(call)?[..]) {
            _ if call.over.is_some() => self.window(call),
            _ if is_aggregate(call) => bail!("the aggregate `{}` cannot stand there", shown(call)),
            ("if", &[condition, result, otherwise]) => {
                let arm = CaseWhen { condition: condition.clone(), result: result.clone() };
                self.case(None, &[arm], Some(otherwise))
            }
            (name, arguments) => self.call(name, self.values(arguments.iter().copied())?),
        }
    }

    pub(super) fn call(&self, name: &str, operands: Vec<Value>) -> Result<Value> {
        match (name, &operands[..]) {
            ("pi", []) => Ok(self.constant(AnyValue::Float64(std::f64::consts::PI))),
            ("coalesce", [_, ..]) => {
                Ok(variadic(name, &self.alternatives(&operands)?)?.exact_like(&operands))
            }
            ("greatest" | "least", [_, ..]) => {
                Ok(variadic(name, &self.unified(&operands)?)?.exact_like(&operands))
            }
            ("ifnull", [_, _]) => self.call("coalesce", operands),
            ("nullif", [a, b]) => step(
                "CASE WHEN $1 THEN NULL ELSE $2 END",
                &[self.compare("=", a.clone(), b.clone())?, a.clone()],
            ),
            ("concat", [_, ..]) => variadic(name, &self.texts(&operands)?),
            ("concat_ws", [separator, parts @ ..])
                if separator.text().is_some() && !parts.is_empty() =>
            {
                let mut step = Step::default();
                let parts: Vec<String> =
                    self.texts(parts)?.iter().map(|part| step.name(part)).collect();
                let sql =
                    step.fill(&format!("concat_ws(#1, {})", parts.join(", ")), &operands[..1]);
                step.expression(&sql)
            }
            ("normalize", [text, form]) => {
                let form = form.text().unwrap_or_default().to_uppercase();
                ensure!(
                    NORMAL_FORMS.contains(&&*form),
                    unknown("normal form", &form, NORMAL_FORMS)
                );
                step(&format!("normalize($1, {form})"), &[self.operand('t', text.clone())?])
            }
            ("abs", [number]) => {
                let opposite =
                    self.arithmetic("*", number.clone(), self.call("sign", operands.clone())?)?;
                Ok(Value { scale: number.scale, ..opposite })
            }
            ("round", [number]) => self.round(number, 0),
            ("round", [number, digits]) => {
                let digits = digits.integer().context("round takes a constant number of digits")?;
                self.round(number, digits.clamp(-38, 38) as i32)
            }
            ("mod", [a, b]) => self.arithmetic("%", a.clone(), b.clone()),
            ("div", [a, b]) => self.arithmetic("//", a.clone(), b.clone()),
            ("bit_and" | "bitand", [a, b]) => self.arithmetic("&", a.clone(), b.clone()),
            ("bit_or" | "bitor", [a, b]) => self.arithmetic("|", a.clone(), b.clone()),
            ("bit_xor" | "bitxor" | "xor", [a, b]) => self.arithmetic("xor", a.clone(), b.clone()),
            ("date_part", [part, time]) => {
                self.extract(part.text().context("date_part takes a constant part")?, time.clone())
            }
            (part, [time]) if part == "epoch" || DATE_PARTS.contains(&part) => {
                self.extract(part, time.clone())
            }
            ("array_sum", [list])
                if list.dtype().inner_dtype().is_some_and(DataType::is_numeric) =>
            {
                // Polars' sum of integers wraps, and its mean does not.
                let fits = "coalesce(abs(array_mean($1)) * array_length($1) < 9000000000000000000.0, true)";
                let fits =
                    list.dtype().leaf_dtype().is_float() || step(fits, &operands)?.holds()?.all();
                ensure!(fits, "`array_sum` overflows: use `sum` on the rows");
                step("array_sum($1)", &operands)
            }
            ("unnest", _) => {
                bail!("unnest must be a whole item of the SELECT list, and the only such")
            }
            _ => {
                let (template, operands) = self.checked(FUNCTIONS, name, operands)?;
                step(&template, &operands)
            }
        }
    }

    pub(super) fn extract(&self, part: &str, time: Value) -> Result<Value> {
        let part = part.to_lowercase();
        let part = match part.trim_matches('\'') {
            "millennia" => "millennium",
            "centuries" | "c" => "century",
            "y" => "year",
            "mon" | "mons" => "month",
            "d" => "day",
            "h" => "hour",
            "m" | "min" | "mins" => "minute",
            "s" | "sec" | "secs" => "second",
            "ms" => "millisecond",
            "us" => "microsecond",
            "ns" => "nanosecond",
            part => part.trim_end_matches('s'),
        };
        let within_minute = |per_millisecond: i64| {
            let template = format!("CAST($1 AS BIGINT) % 60000 * {per_millisecond}");
            step(&template, &[self.cast(&time, &TIME)?])
        };
        match (part, time.kind()) {
            ("epoch", Kind::Interval) => step("CAST($1 AS BIGINT) / 1000", &[time]),
            ("epoch", _) => step("CAST($1 AS BIGINT) / 1000", &[self.cast(&time, &TIME)?]),
            ("millisecond", _) => within_minute(1),
            ("microsecond", _) => within_minute(1_000),
            ("nanosecond", _) => within_minute(1_000_000),
            ("time", _) => self.cast(&self.cast(&time, &TIME)?, &DataType::Time),
            _ if DATE_PARTS.contains(&part) => {
                step(&format!("date_part('{part}', $1)"), &[self.cast(&time, &TIME)?])
            }
            _ => bail!(unknown("part of a time", part, DATE_PARTS)),
        }
    }

    /// The step for a call, and its operands in the types that the step expects.
    pub(super) fn checked(
        &self,
        known: &[Signature],
        name: &str,
        operands: Vec<Value>,
    ) -> Result<(String, Vec<Value>)> {
        let names = |signature: &Signature| signature.0.split(',');
        let mut forms = known.iter().filter(|form| names(form).any(|own| own == name)).peekable();
        if forms.peek().is_none() {
            let all = FUNCTIONS.iter().chain(aggregates::AGGREGATES).flat_map(names);
            bail!("{}; docs/queries.md lists them", unknown("function or operator", name, all));
        }
        let Some((_, letters, template)) = forms.find(|form| form.1.len() == operands.len()) else {
            bail!("`{name}` does not take that many arguments")
        };
        let operands = (letters.chars().zip(operands)).map(|(letter, operand)| {
            self.operand(letter, operand).with_context(|| format!("`{name}`"))
        });
        Ok((template.replace('@', name), operands.collect::<Result<_>>()?))
    }

    fn operand(&self, letter: char, value: Value) -> Result<Value> {
        use Kind::*;
        ensure!(letter.is_lowercase() || value.literal.is_some(), "it needs a constant there");
        match (letter, value.kind()) {
            ('a', _)
            | ('T', Text)
            | ('I' | 'N', Integer)
            | ('n' | 'N', Float)
            | ('n', Integer)
            | ('l', List) => Ok(value),
            ('s', _) | ('t', Text | Null) => self.cast(&value, &DataType::String),
            ('i', Integer | Null) | ('n', Null) => self.cast(&value, &DataType::Int64),
            ('f', Integer | Float | Null) => self.cast(&value, &DataType::Float64),
            ('d', Time | Date | Text | Null) => self.cast(&value, &TIME),
            ('p' | 'w', Integer | Null) => {
                let value = self.cast(&value, &DataType::Int64)?;
                let most = if letter == 'w' { WIDEST } else { i32::MAX.into() };
                let kept = step(
                    &format!("CASE WHEN $1 BETWEEN 0 AND {most} THEN $1 END"),
                    std::slice::from_ref(&value),
                )?;
                ensure!(self.first_lost(&kept, &[&value]).is_none(), "it takes 0 to {most} there");
                Ok(kept)
            }
            (_, kind) => bail!("it does not take {kind} there"),
        }
    }
}

fn variadic(name: &str, operands: &[Value]) -> Result<Value> {
    let mut step = Step::default();
    let names: Vec<String> = operands.iter().map(|operand| step.name(operand)).collect();
    step.expression(&format!("{name}({})", names.join(", ")))
}
