//! The `SELECT` list: what its stars stand for, and what its columns are called.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::{Column, DataFrame};
use polars::sql::sql_expr;
use sqlparser::ast::{
    ExcludeSelectItem, Expr, RenameSelectItem, SelectItem, SelectItemQualifiedWildcardKind,
    WildcardAdditionalOptions,
};

use super::functions;
use super::names::{Field, Scope};
use super::value::statement;

pub(super) struct Item {
    /// Bound.
    pub expr: Expr,
    pub name: String,
    /// What it is called if another item has that name.
    other_name: String,
    /// Whether the name is only polars' guess, such as `points` for `max(points)`.
    pub is_guessed: bool,
}

impl Item {
    fn of(field: &Field) -> Item {
        let table = field.table.as_deref().unwrap_or_default();
        let (name, other_name) = (field.name.clone(), format!("{}:{table}", field.name));
        Item { expr: Expr::Identifier(field.column.clone()), name, other_name, is_guessed: false }
    }
}

pub(super) fn items(list: &[SelectItem], scope: &Scope<'_>) -> Result<Vec<Item>> {
    let unmerged =
        || scope.fields.iter().filter(|field| !field.is_merged).map(Item::of).collect::<Vec<_>>();
    let mut items = if list.is_empty() { unmerged() } else { Vec::new() };
    for item in list {
        match item {
            SelectItem::UnnamedExpr(Expr::Function(call)) if functions::name(call) == "columns" => {
                items.extend(chosen(&call.to_string(), unmerged())?);
            }
            SelectItem::UnnamedExpr(Expr::Identifier(name)) if name.value.starts_with('^') => {
                items.extend(chosen(&name.to_string(), unmerged())?);
            }
            SelectItem::UnnamedExpr(expr) => items.push(unnamed(expr, scope)?),
            SelectItem::ExprWithAlias { expr, alias } => {
                let (name, other_name) = (alias.value.clone(), alias.value.clone());
                items.push(Item { expr: scope.bind(expr)?, name, other_name, is_guessed: false });
            }
            SelectItem::Wildcard(options) => items.extend(starred(unmerged(), options, scope)?),
            SelectItem::QualifiedWildcard(
                SelectItemQualifiedWildcardKind::ObjectName(table),
                options,
            ) => {
                let table = table.to_string().replace('"', "");
                let own: Vec<Item> =
                    scope.fields.iter().filter(|field| field.is_in(&table)).map(Item::of).collect();
                ensure!(!own.is_empty(), "no table `{table}` is in this FROM");
                items.extend(starred(own, options, scope)?);
            }
            _ => bail!("`{item}` is not supported"),
        }
    }
    ensure!(!items.is_empty(), "it selects no column");
    Ok(items)
}

/// An item is called what polars would call it, which scripts rely on.
fn unnamed(expr: &Expr, scope: &Scope<'_>) -> Result<Item> {
    let bound = scope.bind(expr)?;
    if let Some(field) = scope
        .fields
        .iter()
        .find(|field| matches!(&bound, Expr::Identifier(name) if *name == field.column))
    {
        return Ok(Item::of(field));
    }
    let text = expr.to_string();
    let guess = sql_expr(&text).and_then(|expr| expr.meta().output_name());
    let name = guess.map_or_else(|_| text.clone(), |name| name.to_string());
    let field = scope.fields.iter().find(|field| field.name.eq_ignore_ascii_case(&name));
    Ok(Item {
        expr: bound,
        name: field.map_or(name, |field| field.name.clone()),
        other_name: text,
        is_guessed: true,
    })
}

fn starred(
    mut items: Vec<Item>,
    options: &WildcardAdditionalOptions,
    scope: &Scope<'_>,
) -> Result<Vec<Item>> {
    let place = |items: &[Item], name: &str| {
        let place = items.iter().position(|item| item.name.eq_ignore_ascii_case(name));
        place.with_context(|| format!("`*` has no column `{name}`"))
    };
    let mut excluded: Vec<String> = match &options.opt_exclude {
        Some(ExcludeSelectItem::Single(name)) => vec![name.to_string()],
        Some(ExcludeSelectItem::Multiple(names)) => names.iter().map(ToString::to_string).collect(),
        None => Vec::new(),
    };
    if let Some(except) = &options.opt_except {
        excluded.extend(
            except
                .additional_elements
                .iter()
                .chain([&except.first_element])
                .map(ToString::to_string),
        );
    }
    for name in excluded.iter().map(|name| name.replace('"', "")) {
        place(&items, &name)?;
        items.retain(|item| !item.name.eq_ignore_ascii_case(&name));
    }
    for replacement in options.opt_replace.iter().flat_map(|replace| &replace.items) {
        let place = place(&items, &replacement.column_name.value)?;
        items[place].expr = scope.bind(&replacement.expr)?;
    }
    let renames = match &options.opt_rename {
        Some(RenameSelectItem::Single(rename)) => std::slice::from_ref(rename),
        Some(RenameSelectItem::Multiple(renames)) => renames,
        None => &[],
    };
    for rename in renames {
        let place = place(&items, &rename.ident.value)?;
        items[place].name.clone_from(&rename.alias.value);
    }
    match &options.opt_ilike {
        Some(pattern) => chosen(&format!("* {pattern}"), items),
        None => Ok(items),
    }
}

/// The items that a pattern of polars' picks by name.
fn chosen(pattern: &str, mut items: Vec<Item>) -> Result<Vec<Item>> {
    let columns = distinct_names(&items).into_iter().map(|name| Column::new(name.into(), [0]));
    let names = DataFrame::new(1, columns.collect())?;
    let picked = statement(&format!("SELECT {pattern} FROM t"), [("t", names)])?;
    items.retain(|item| picked.column(&item.name).is_ok());
    Ok(items)
}

pub(super) fn distinct_names(items: &[Item]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for item in items {
        let is_shared = || items.iter().filter(|other| other.name == item.name).count() > 1;
        let gives_way = names.contains(&item.name) || item.is_guessed && is_shared();
        let stem = if gives_way { &item.other_name } else { &item.name };
        let numbered = (2..).map(|number| format!("{stem}:{number}"));
        names.extend([stem.clone()].into_iter().chain(numbered).find(|name| !names.contains(name)));
    }
    names
}
