//! The types that a file defines and imports, and what its `impl`s are for.

use super::{known, skeleton};
use crate::source::Tokens;
use serde::{Deserialize, Serialize};
use syn::visit::{self, Visit};
use syn::{Attribute, GenericArgument, Item, ItemImpl, PathArguments, Type, UseTree};

/// The segments of a path, such as `super`, `Grid`.
pub type Segments = Vec<String>;

/// A file, or a module written inside it.
#[derive(Default, Serialize, Deserialize)]
pub struct Scope {
    /// The inline modules that lead to it.
    pub inside: Segments,
    /// The types and traits that it defines whatever the `cfg`.
    pub defines: Vec<String>,
    /// The modules that it declares whatever the `cfg`.
    pub modules: Vec<String>,
    /// Every other name that it gives to a type, with the path if it is sure to lead there.
    pub aliases: Vec<(String, Option<Segments>)>,
    /// The modules that it imports everything from.
    pub globs: Vec<Segments>,
    /// A macro may add names.
    pub calls_macros: bool,
    pub impls: Vec<Impl>,
}

#[derive(Serialize, Deserialize)]
pub struct Impl {
    /// For messages.
    pub name: String,
    /// If a module defines any of these, only code that names the module can use the `impl`.
    pub needs_one_of: Vec<Segments>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Scopes {
    pub all: Vec<Scope>,
    /// Names that an import may have given to another macro than the well-known one.
    pub rebound: Vec<String>,
    /// It has code that this reading does not cover.
    pub is_opaque: bool,
}

impl Scopes {
    pub fn of(source: &str, tokens: &Tokens) -> Self {
        let mut reader = ScopeVisitor::default();
        let items = syn::parse_file(source).map(|file| file.items).ok();
        match items.or_else(|| skeleton::items(source, tokens)) {
            Some(items) => reader.module(Vec::new(), &items),
            None => reader.scopes.is_opaque = true,
        }
        reader.scopes
    }
}

#[derive(Default)]
struct ScopeVisitor {
    scopes: Scopes,
    current: Scope,
    /// What the innermost block defines, while the reader is in one.
    block: Option<Vec<String>>,
}

impl ScopeVisitor {
    fn module(&mut self, inside: Segments, items: &[Item]) {
        let outer = std::mem::replace(&mut self.current, Scope { inside, ..Scope::default() });
        self.current.defines = items.iter().filter_map(definition).collect();
        for item in items.iter().filter(|item| !is_conditional(item)) {
            if let Item::Mod(module) = item {
                self.current.modules.push(module.ident.to_string());
            }
        }
        items.iter().for_each(|item| self.visit_item(item));
        self.scopes.all.push(std::mem::replace(&mut self.current, outer));
    }

    fn import(&mut self, tree: &UseTree, mut path: Segments, is_sure: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_sure);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(tree, path.clone(), is_sure));
            }
            UseTree::Glob(_) => {
                return self
                    .current
                    .globs
                    .extend((is_sure && self.block.is_none()).then_some(path));
            }
            UseTree::Name(item) => (item.ident.to_string(), item.ident.to_string()),
            UseTree::Rename(item) => (item.ident.to_string(), item.rename.to_string()),
        };
        if name != alias || path.first().is_some_and(|root| !known::is_crate(root)) {
            self.scopes.rebound.push(alias.clone());
        }
        if self.block.is_none() {
            path.push(name);
            self.current.aliases.push((alias, is_sure.then_some(path)));
        }
    }

    fn implementation(&mut self, item: &ItemImpl) {
        let self_type = path_of(&item.self_ty);
        let the_trait = item.trait_.as_ref().map(|(_, path, _)| path);
        let argument = the_trait.and_then(first_argument);
        let is_generic = |path: &Segments| {
            item.generics.type_params().any(|parameter| parameter.ident == path[0])
        };
        let mut needs_one_of: Vec<_> = ([self_type, the_trait, argument].into_iter().flatten())
            .filter(|path| path.leading_colon.is_none())
            .map(|path| path.segments.iter().map(|segment| segment.ident.to_string()).collect())
            .filter(|path| !is_generic(path))
            .collect();
        if let Some(defined) = &self.block {
            if needs_one_of.iter().any(|path| path.len() == 1 && defined.contains(&path[0])) {
                return;
            }
            needs_one_of.clear();
        }
        let name = self_type.or(the_trait).and_then(|path| path.segments.last());
        let name = name.map_or("_".into(), |segment| segment.ident.to_string());
        self.current.impls.push(Impl { name, needs_one_of });
    }
}

impl Visit<'_> for ScopeVisitor {
    fn visit_item(&mut self, item: &Item) {
        if attributes(item).iter().any(is_cfg_test) {
            return;
        }
        match item {
            Item::Mod(module) => match (&module.content, self.block.is_some()) {
                (Some((_, items)), false) => {
                    let inside = [&self.current.inside[..], &[module.ident.to_string()]].concat();
                    return self.module(inside, items);
                }
                (None, false) => {}
                (_, true) => self.scopes.is_opaque = true,
            },
            Item::Use(import) => {
                let is_sure = import.leading_colon.is_none() && !is_conditional(item);
                self.import(&import.tree, Vec::new(), is_sure);
            }
            Item::Impl(item) => self.implementation(item),
            Item::Macro(call) => self.current.calls_macros |= call.ident.is_none(),
            Item::Verbatim(_) => self.scopes.is_opaque = true,
            _ if self.block.is_none() && definition(item).is_none() => {
                self.current.aliases.extend(type_name(item).map(|name| (name, None)));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let defined = block.stmts.iter().filter_map(|statement| match statement {
            syn::Stmt::Item(item) => definition(item),
            _ => None,
        });
        let outer = self.block.replace(defined.collect());
        visit::visit_block(self, block);
        self.block = outer;
    }

    fn visit_expr(&mut self, expression: &syn::Expr) {
        self.scopes.is_opaque |= matches!(expression, syn::Expr::Verbatim(_));
        visit::visit_expr(self, expression);
    }
}

fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Enum(item) => Some(item.ident.to_string()),
        Item::Struct(item) => Some(item.ident.to_string()),
        Item::Trait(item) => Some(item.ident.to_string()),
        Item::Type(item) => Some(item.ident.to_string()),
        Item::Union(item) => Some(item.ident.to_string()),
        _ => None,
    }
}

fn definition(item: &Item) -> Option<String> {
    type_name(item).filter(|_| !matches!(item, Item::Type(_)) && !is_conditional(item))
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Union(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test")
}

fn is_conditional(item: &Item) -> bool {
    let hides = |attribute: &Attribute| match attribute.meta.require_list() {
        Ok(list) if list.path.is_ident("cfg_attr") => list.tokens.to_string().contains("cfg"),
        _ => attribute.path().is_ident("cfg"),
    };
    attributes(item).iter().any(hides)
}

/// The path of a type, or of what it refers to.
fn path_of(written: &Type) -> Option<&syn::Path> {
    match written {
        Type::Reference(reference) => path_of(&reference.elem),
        Type::Path(path) if path.qself.is_none() => Some(&path.path),
        _ => None,
    }
}

/// The `Own` of `From<Own>` and its like.
fn first_argument(the_trait: &syn::Path) -> Option<&syn::Path> {
    let last = the_trait.segments.last()?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let GenericArgument::Type(first) = arguments.args.first()? else { return None };
    path_of(first).filter(|_| known::is_trait_of_an_argument(&last.ident.to_string()))
}
