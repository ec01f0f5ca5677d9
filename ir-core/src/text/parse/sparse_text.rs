//! A file's text in memory, without its weights.
//!
//! In hex, weights take twice the room of their data. So a page that holds nothing but hex digits
//! is left blank, which costs no memory and keeps each offset right. The parser decodes those gaps
//! straight from the file. If a gap turns out to be anything else, all are filled and it starts over.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;

use crate::pass::parallel_map;

const PAGE_BYTES: usize = 1 << 12;
/// How much is read at a time: little enough to stay in the cache.
const BLOCK_BYTES: usize = 1 << 16;
const TASK_BYTES: usize = 1 << 20;

pub(super) struct SparseText<'a> {
    file: &'a File,
    /// Pages of its own go back to the system, where the allocator would sit on them.
    pages: MmapMut,
    /// In order. None touches the next.
    gaps: Vec<Gap>,
}

struct Gap {
    range: Range<usize>,
    is_claimed: AtomicBool,
}

impl<'a> SparseText<'a> {
    pub(super) fn read(file: &'a File, length: usize) -> io::Result<Self> {
        let mut pages = MmapMut::map_anon(length)?;
        // Only hints. A huge page would cover the gaps around a line of text.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::NoHugePage);
        let tasks = pages.chunks_mut(TASK_BYTES).enumerate();
        let read = |(index, text)| read_all_but_hex(file, index * TASK_BYTES, text);
        let mut gaps: Vec<Gap> = Vec::new();
        for blank_pages in parallel_map(tasks, 1, read) {
            for start in blank_pages? {
                let range = start..start + PAGE_BYTES;
                match gaps.last_mut() {
                    Some(last) if last.range.end == start => last.range.end = range.end,
                    _ => gaps.push(Gap { range, is_claimed: AtomicBool::new(false) }),
                }
            }
        }
        // The search for the end of a string or a line would otherwise fault on each blank page.
        #[cfg(target_os = "linux")]
        if !gaps.is_empty() {
            let _ = pages.advise(memmap2::Advice::PopulateRead);
        }
        Ok(Self { file, pages, gaps })
    }

    /// The text, with zeros in the gaps.
    pub(super) fn text(&self) -> &[u8] {
        &self.pages
    }

    pub(super) fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// Where a part of the text starts in the file, if it has gaps. The caller reads it from there.
    pub(super) fn claim(&self, part: &[u8]) -> Option<usize> {
        let start = self.pages.element_offset(part.first()?)?;
        let first = self.gaps.partition_point(|gap| gap.range.start < start);
        let end = self.gaps.partition_point(|gap| gap.range.end <= start + part.len());
        self.gaps.get(first..end)?.iter().for_each(|gap| gap.is_claimed.store(true, Relaxed));
        (first < end).then_some(start)
    }

    /// Whether the parser has seen the real content of each gap.
    pub(super) fn is_all_claimed(&self) -> bool {
        self.gaps.iter().all(|gap| gap.is_claimed.load(Relaxed))
    }

    pub(super) fn read_at(&self, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
        read_at(self.file, offset, buffer)
    }

    pub(super) fn fill_gaps(&mut self) -> io::Result<()> {
        for Gap { range, .. } in self.gaps.drain(..) {
            read_at(self.file, range.start, &mut self.pages[range])?;
        }
        Ok(())
    }
}

/// Fills `text` from this offset on, and gives the offsets of the pages that it left blank.
fn read_all_but_hex(file: &File, mut offset: usize, text: &mut [u8]) -> io::Result<Vec<usize>> {
    let mut blank_pages = Vec::new();
    let mut buffer = vec![0; BLOCK_BYTES];
    for block in text.chunks_mut(BLOCK_BYTES) {
        let buffer = &mut buffer[..block.len()];
        read_at(file, offset, buffer)?;
        for (page, content) in block.chunks_mut(PAGE_BYTES).zip(buffer.chunks(PAGE_BYTES)) {
            if page.len() == PAGE_BYTES && const_hex::check_raw(content) {
                blank_pages.push(offset);
            } else {
                page.copy_from_slice(content);
            }
            offset += PAGE_BYTES;
        }
    }
    Ok(blank_pages)
}

/// Whether the text has a page that would be left blank.
pub(super) fn has_weights(text: &[u8]) -> bool {
    text.chunks_exact(PAGE_BYTES).any(const_hex::check_raw)
}

#[cfg(unix)]
pub(super) fn read_at(file: &File, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset as u64)
}

#[cfg(not(unix))]
pub(super) fn read_at(mut file: &File, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
    use std::io::{Read, Seek};

    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = CURSOR.lock();
    file.seek(io::SeekFrom::Start(offset as u64))?;
    file.read_exact(buffer)
}
