//! Files as people and other programs make and read them.

mod cards;
mod chadwick;
mod exports;
mod games;
mod league;
mod workbooks;
