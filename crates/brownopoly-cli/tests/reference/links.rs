//! Every relative link of the manual leads to a file, and every anchor to a heading.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::ROOT;
use crate::markdown::anchor;
use crate::source::files_under;

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
}

impl Page {
    fn parse(text: &str) -> Self {
        let mut page = Self::default();
        let mut title = String::new();
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. }) => title.clear(),
                Event::Text(words) | Event::Code(words) => title += &words,
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&title)),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    let sources =
                        html.split("src=\"").skip(1).filter_map(|it| it.split('"').next());
                    page.links.extend(sources.map(String::from));
                }
                _ => {}
            }
        }
        page.links.retain(|link| !link.contains("://"));
        page
    }
}

fn manual() -> BTreeMap<PathBuf, Page> {
    let root = Path::new(ROOT).canonicalize().unwrap();
    let mut files = files_under(&root.join("docs"), "md");
    files.extend(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root.join(name)));
    let read = |file: PathBuf| {
        let page = Page::parse(&fs::read_to_string(&file).unwrap());
        (file, page)
    };
    files.into_iter().map(read).collect()
}

/// The file that a link on a page leads to, if there is one, and the link's anchor.
fn target<'a>(page: &Path, link: &'a str) -> Option<(PathBuf, &'a str)> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.parent()?.join(file) };
    Some((path.canonicalize().ok()?, anchor))
}

#[test]
fn every_link_leads_somewhere() {
    let manual = manual();
    let mut broken = Vec::new();
    for (path, page) in &manual {
        for link in &page.links {
            let resolves = target(path, link).is_some_and(|(file, anchor)| {
                let has_anchor = |page: &Page| page.anchors.iter().any(|it| it == anchor);
                anchor.is_empty() || manual.get(&file).is_some_and(has_anchor)
            });
            if !resolves {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

#[test]
fn the_index_lists_every_page() {
    let manual = manual();
    let docs = Path::new(ROOT).join("docs").canonicalize().unwrap();
    let index = docs.join("README.md");
    let targets = manual[&index].links.iter().filter_map(|link| target(&index, link));
    let listed: Vec<PathBuf> = targets.map(|(file, _)| file).collect();
    for page in manual.keys().filter(|page| page.starts_with(&docs) && **page != index) {
        assert!(listed.contains(page), "docs/README.md lacks {}", page.display());
    }
}

#[test]
fn links_and_anchors_are_read_as_github_reads_them() {
    let page = Page::parse(
        "# A `b.c[]`, d\n\n| x |\n| - |\n| [e](f.md#g) |\n\n<img src=\"h.png\">\n\n\
         `[no](link)` [out](https://toml.io)\n\n```sh\n# no heading\n```\n",
    );
    assert_eq!(page.anchors, ["a-bc-d"]);
    assert_eq!(page.links, ["f.md#g", "h.png"]);
}
