//! Parses a query within the limits, and works out what it reads.

use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use foldhash::HashSet;
use sqlparser::ast::{
    BinaryOperator, Distinct, Expr, GroupByExpr, Query, Select, SelectItem, SetExpr, Statement,
    TableFactor, Visit, Visitor,
};
use sqlparser::dialect::GenericDialect;
use sqlparser::parser::{Parser, ParserError, ParserOptions};
use sqlparser::tokenizer::{Token, Tokenizer};

use super::{aggregates, tables};
use crate::text::wording::commas;

/// The longest query, in bytes.
const LENGTH: usize = 64 << 10;
/// The deepest nesting of brackets, calls and subqueries.
const NESTING: usize = 50;
/// The deepest expression, where each term of `a OR b OR c` is a level.
const DEPTH: usize = 1000;

pub(super) struct Parsed {
    pub tree: Query,
    /// Whether each row of the answer comes from one game, and needs no other.
    pub is_row_by_row: bool,
    /// Every word of the query, in lower case.
    words: HashSet<String>,
    takes_all: bool,
}

impl Parsed {
    pub(super) fn new(sql: &str) -> Result<Parsed> {
        ensure!(sql.len() <= LENGTH, "it is longer than the limit of {} bytes", commas(LENGTH));
        let tree = query(sql)?;
        let mut survey = Survey::default();
        if let ControlFlow::Break(fault) = tree.visit(&mut survey) {
            bail!(fault);
        }
        let tokens = Tokenizer::new(&GenericDialect, sql).tokenize()?;
        // The parser would read `1_000` as 1 with an alias.
        let is_split = |pair: &[Token]| matches!(pair, [Token::Number(..), Token::Word(word)] if word.value.starts_with('_'));
        ensure!(!tokens.windows(2).any(is_split), "write numbers without underscores");
        let words: HashSet<String> = (tokens.into_iter())
            .filter_map(|token| match token {
                Token::Word(word) => Some(word.value.to_lowercase()),
                _ => None,
            })
            .collect();
        let is_plain = matches!(&*tree.body, SetExpr::Select(select) if is_plain(select));
        Ok(Parsed {
            is_row_by_row: is_plain
                && tree.order_by.is_none()
                && survey.queries == 1
                && !survey.spans_rows,
            takes_all: survey.takes_all || words.contains("natural") || words.contains("columns"),
            tree,
            words,
        })
    }

    pub(super) fn mentions(&self, name: &str) -> bool {
        self.words.contains(&name.to_lowercase())
    }

    /// Whether the answer can depend on this column of `games`.
    pub(super) fn needs(&self, column: &str) -> bool {
        self.takes_all || self.mentions(column) || tables::needs(column, |name| self.mentions(name))
    }
}

pub(super) fn query(sql: &str) -> Result<Query> {
    let options = ParserOptions::new().with_trailing_commas(true);
    let parser = Parser::new(&GenericDialect).with_options(options).with_recursion_limit(NESTING);
    let mut statements = match parser.try_with_sql(sql).and_then(|mut p| p.parse_statements()) {
        Err(ParserError::RecursionLimitExceeded) => {
            bail!("it is nested deeper than the limit of {NESTING} levels")
        }
        parsed => parsed?,
    };
    match (statements.pop(), statements.is_empty()) {
        (Some(Statement::Query(query)), true) => Ok(*query),
        (Some(Statement::ShowTables { .. }), true) => {
            let names: Vec<String> = tables::names().map(|name| format!("('{name}')")).collect();
            query(&format!("SELECT * FROM (VALUES {}) AS tables (name)", names.join(", ")))
        }
        _ => bail!("give one SELECT statement"),
    }
}

/// Whether it only filters and maps the rows of one table.
fn is_plain(select: &Select) -> bool {
    matches!(&select.from[..], [from] if from.joins.is_empty() && matches!(from.relation, TableFactor::Table { .. }))
        && matches!(&select.group_by, GroupByExpr::Expressions(keys, _) if keys.is_empty())
        && matches!(select.distinct, None | Some(Distinct::All))
        && select.having.is_none()
}

/// Whether the parser groups these operators otherwise than databases do.
fn is_ambiguous(expr: &Expr) -> bool {
    use BinaryOperator::*;
    let is_bitwise =
        |op: &_| matches!(op, BitwiseAnd | BitwiseOr | PGBitwiseShiftLeft | PGBitwiseShiftRight);
    match expr {
        Expr::BinaryOp { op, right, .. } => {
            is_bitwise(op) && matches!(&**right, Expr::BinaryOp { op, .. } if is_bitwise(op))
        }
        Expr::IsDistinctFrom(_, right) | Expr::IsNotDistinctFrom(_, right) => {
            matches!(**right, Expr::BinaryOp { op: And | Or, .. })
        }
        _ => false,
    }
}

#[derive(Default)]
struct Survey {
    depth: usize,
    queries: usize,
    /// Whether there is an aggregate or a window.
    spans_rows: bool,
    /// Whether a `*` takes the columns of `games`.
    takes_all: bool,
}

impl Visitor for Survey {
    type Break = String;

    fn pre_visit_query(&mut self, _: &Query) -> ControlFlow<String> {
        self.queries += 1;
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, table: &TableFactor) -> ControlFlow<String> {
        // An alias renames the columns by their places.
        self.takes_all |= matches!(table, TableFactor::Table { alias: Some(alias), .. } if !alias.columns.is_empty());
        ControlFlow::Continue(())
    }

    fn post_visit_select(&mut self, select: &Select) -> ControlFlow<String> {
        let is_star = |item: &SelectItem| {
            matches!(item, SelectItem::Wildcard(_) | SelectItem::QualifiedWildcard(..))
        };
        if select.projection.is_empty() || select.projection.iter().any(is_star) {
            let reads_games = |from: &_| ToString::to_string(from).to_lowercase().contains("games");
            self.takes_all |= select.from.iter().any(reads_games);
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<String> {
        self.spans_rows |= matches!(expr, Expr::Function(call) if call.over.is_some() || aggregates::is_aggregate(call));
        self.depth += 1;
        if self.depth > DEPTH {
            let limit = commas(DEPTH);
            return ControlFlow::Break(format!(
                "an expression is deeper than the limit of {limit} terms: use IN for a long list"
            ));
        }
        if is_ambiguous(expr) {
            return ControlFlow::Break(format!("`{expr}` can be read in two ways: add brackets"));
        }
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, _: &Expr) -> ControlFlow<String> {
        self.depth -= 1;
        ControlFlow::Continue(())
    }
}
