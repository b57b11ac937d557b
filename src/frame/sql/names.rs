//! Binds the names in a query, in any case, to columns whose own names are never alike.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow, bail};
use polars::prelude::DataFrame;
use sqlparser::ast::{
    AccessExpr, Expr, Ident, NamedWindowDefinition, NamedWindowExpr, Query, VisitMut, VisitorMut,
    WindowSpec, WindowType,
};

use super::tables;
use crate::text::wording::unknown;

/// Parts a bound name from its number. No query can hold it, since no argument can.
const MARK: char = '\0';

/// A name for a column that no other has.
pub(super) fn fresh(name: &str) -> Ident {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    Ident::new(format!("{name}{MARK}{}{MARK}", NEXT.fetch_add(1, Ordering::Relaxed)))
}

/// A part of a bound query as the user wrote it.
pub(super) fn shown(part: &(impl Display + ?Sized)) -> String {
    part.to_string().split(MARK).step_by(2).collect()
}

/// A column of the rows that a `FROM` gives.
#[derive(Clone)]
pub(super) struct Field {
    pub table: Option<String>,
    pub name: String,
    pub column: Ident,
    /// Whether `USING` has put another in its place, so that it needs its table's name.
    pub is_merged: bool,
}

impl Field {
    pub(super) fn is_in(&self, table: &str) -> bool {
        self.table.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(table))
    }
}

#[derive(Clone)]
pub(super) struct Relation {
    pub fields: Vec<Field>,
    pub frame: DataFrame,
}

impl Relation {
    pub(super) fn new(table: Option<&str>, mut frame: DataFrame) -> Result<Relation> {
        let field = |name: &str| Field {
            table: table.map(str::to_owned),
            name: name.to_owned(),
            column: fresh(name),
            is_merged: false,
        };
        let fields: Vec<Field> =
            frame.columns().iter().map(|column| field(column.name())).collect();
        frame.set_column_names(
            &fields.iter().map(|field| &field.column.value).collect::<Vec<_>>(),
        )?;
        Ok(Relation { fields, frame })
    }
}

/// What the names in one clause can mean.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub fields: &'a [Field],
    /// The `SELECT` list's aliases and their bound expressions, which give way to the fields.
    pub aliases: &'a [(String, Expr)],
    pub windows: &'a [NamedWindowDefinition],
}

impl<'a> Scope<'a> {
    pub(super) fn of(fields: &'a [Field]) -> Scope<'a> {
        Scope { fields, aliases: &[], windows: &[] }
    }

    /// The expression with its names bound and its brackets gone, so that equal ones compare equal.
    pub(super) fn bind(&self, expr: &Expr) -> Result<Expr> {
        let mut expr = expr.clone();
        rewrite(&mut expr, |part| {
            while let Expr::Nested(inner) = part {
                *part = std::mem::replace(inner, Expr::value(sqlparser::ast::Value::Null));
            }
            match part {
                Expr::Identifier(name) => *part = self.resolve(None, &name.value)?,
                Expr::CompoundIdentifier(names) if names.len() == 2 => {
                    *part = self.resolve(Some(&names[0].value), &names[1].value)?;
                }
                // `g.list[1]` parses as `g` with two accesses.
                Expr::CompoundFieldAccess { root, access_chain } => {
                    if let (
                        Expr::Identifier(table),
                        Some(AccessExpr::Dot(Expr::Identifier(name))),
                    ) = (&**root, access_chain.first())
                    {
                        **root = Expr::CompoundIdentifier(vec![table.clone(), name.clone()]);
                        access_chain.remove(0);
                    }
                    return Ok(ControlFlow::Continue(()));
                }
                Expr::Function(call) => {
                    call.name = Ident::new(super::functions::name(call)).into();
                    super::functions::quote_keyword(call);
                    call.over = call
                        .over
                        .take()
                        .map(|over| self.window(over, 0))
                        .transpose()?
                        .map(WindowType::WindowSpec);
                    return Ok(ControlFlow::Continue(()));
                }
                _ => return Ok(ControlFlow::Continue(())),
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok(expr)
    }

    pub(super) fn field(&self, table: Option<&str>, name: &str) -> Result<Option<&'a Field>> {
        let is_meant = |field: &&Field| {
            field.name.eq_ignore_ascii_case(name)
                && table.map_or(!field.is_merged, |table| field.is_in(table))
        };
        match self.fields.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [field] => Ok(Some(field)),
            _ => bail!("the column `{name}` is ambiguous: put its table's name before it"),
        }
    }

    pub(super) fn alias(&self, name: &str) -> Option<Expr> {
        self.aliases
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, expr)| expr.clone())
    }

    pub(super) fn resolve(&self, table: Option<&str>, name: &str) -> Result<Expr> {
        if let Some(table) =
            table.filter(|table| !self.fields.iter().any(|field| field.is_in(table)))
        {
            bail!(
                "no table `{table}` is in this FROM, and a subquery cannot use the query around it"
            );
        }
        let field = self.field(table, name)?.map(|field| Expr::Identifier(field.column.clone()));
        field.or_else(|| self.alias(name).filter(|_| table.is_none())).ok_or_else(|| match tables::owner(name) {
            Some(owner) => anyhow!("the column `{name}` is not among those selected from; the table `{owner}` has one"),
            None => anyhow!(unknown("column", name, self.fields.iter().map(|field| field.name.as_str()))),
        })
    }

    /// A window with the named ones that it builds on written out.
    fn window(&self, over: WindowType, depth: usize) -> Result<WindowSpec> {
        let named = |name: &Ident| {
            let found =
                self.windows.iter().find(|window| window.0.value.eq_ignore_ascii_case(&name.value));
            let window = found
                .filter(|_| depth < self.windows.len())
                .with_context(|| format!("unknown window `{name}`"))?;
            let over = match window.1.clone() {
                NamedWindowExpr::NamedWindow(name) => WindowType::NamedWindow(name),
                NamedWindowExpr::WindowSpec(spec) => WindowType::WindowSpec(spec),
            };
            self.window(over, depth + 1)
        };
        match over {
            WindowType::NamedWindow(name) => named(&name),
            WindowType::WindowSpec(mut spec) => {
                if let Some(base) = spec.window_name.take().as_ref().map(named).transpose()? {
                    let overrides = !spec.partition_by.is_empty()
                        || base.window_frame.is_some()
                        || !spec.order_by.is_empty() && !base.order_by.is_empty();
                    anyhow::ensure!(!overrides, "a window can only add to the one that it names");
                    spec.partition_by = base.partition_by;
                    spec.order_by.extend(base.order_by);
                }
                Ok(spec)
            }
        }
    }
}

/// Calls `change` on each part of an expression from the outside in, but not on those in a subquery
/// or inside a part for which it says `Break`.
pub(super) fn rewrite(
    expr: &mut Expr,
    change: impl FnMut(&mut Expr) -> Result<ControlFlow<()>>,
) -> Result<()> {
    struct Rewriter<F> {
        change: F,
        /// How deep the walk is inside something that is left alone.
        skipped: usize,
    }

    impl<F: FnMut(&mut Expr) -> Result<ControlFlow<()>>> VisitorMut for Rewriter<F> {
        type Break = anyhow::Error;

        fn pre_visit_query(&mut self, _: &mut Query) -> ControlFlow<Self::Break> {
            self.skipped += 1;
            ControlFlow::Continue(())
        }

        fn post_visit_query(&mut self, _: &mut Query) -> ControlFlow<Self::Break> {
            self.skipped -= 1;
            ControlFlow::Continue(())
        }

        fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Self::Break> {
            match if self.skipped > 0 { Ok(ControlFlow::Break(())) } else { (self.change)(expr) } {
                Ok(flow) => self.skipped += usize::from(flow.is_break()),
                Err(fault) => return ControlFlow::Break(fault),
            }
            ControlFlow::Continue(())
        }

        fn post_visit_expr(&mut self, _: &mut Expr) -> ControlFlow<Self::Break> {
            self.skipped = self.skipped.saturating_sub(1);
            ControlFlow::Continue(())
        }
    }

    expr.visit(&mut Rewriter { change, skipped: 0 }).break_value().map_or(Ok(()), Err)
}
